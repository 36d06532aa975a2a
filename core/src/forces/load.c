// The fields' part in a step.
//
// The solver holds a force for a whole step, so each is measured where the body will be half way
// through. For point gravity that makes the step a drift, a kick and a drift, which is symplectic.
// The body is turned a whole step ahead, which keeps a fast vane from fluttering.
//
// A light body would overshoot under such a force. So for the length of the solve it is given the
// inertia that an implicit step would give it, and the force stays true: steady speeds, draughts
// and the loads on joints are exact however light it is.
#include "forces/fluid.h"
#include "solve/locks.h"
#include "world/ends.h"

enum { TASK_BODIES = 16 };

/// Along the world's axes. It is never too stiff for the step, even at the point itself.
static vec3 pull_of(const cairn_field_def *def, position center, double h) {
    const position at = def->position;
    const double3 to = {at.x - center.x, at.y - center.y, at.z - center.z};
    const double distance = double_max(double3_length(to), def->radius);
    const double strength = fabsf(def->strength);
    const double cube = double_max(distance * distance * distance, strength * h * h);
    return cube > 0 ? double3_round(double3_scale(to, def->strength / cube)) : vec3_zero();
}

static void mix_air(cairn_field_def *air, const cairn_field_def *wind) {
    air->velocity = vec3_add(air->velocity, wind->velocity);
    air->density = float_max(air->density, wind->density);
    air->drag_coefficient = float_max(air->drag_coefficient, wind->drag_coefficient);
    air->lift_coefficient = float_max(air->lift_coefficient, wind->lift_coefficient);
}

static bather bather_of(const cairn_world *world, uint32_t index) {
    const rigid *r = &world->rigids.items[index];
    const float h = (float)world->settings.time_step, mass = 1 / r->inverse_mass;
    const quat ahead = quat_mul(quat_from_turn(vec3_scale(r->angular_velocity, h)), r->orientation);
    return (bather){.world = world,
                    .index = index,
                    .time_step = h,
                    .reach = world->bodies.items[index].reach,
                    .center = position_add(r->center, vec3_scale(r->velocity, h / 2)),
                    .orientation = ahead,
                    .velocity = quat_unrotate(ahead, r->velocity),
                    .spin = quat_unrotate(ahead, r->angular_velocity),
                    .inertias = {1 / r->inverse_moments.x, 1 / r->inverse_moments.y,
                                 1 / r->inverse_moments.z, mass, mass, mass}};
}

// Under the drag c v, where c grows as v, the mass m + h c slows exactly as it should. The rest are
// floors: in one step a body may not pass the speed of the flow, nor its terminal speed
// √(load / bluffness), nor swing through the place where the load would change its sign.
static vec3 inertia_shares(const bather *b, int first_way, vec3 loads) {
    float shares[3];
    for (int axis = 0; axis < 3; ++axis) {
        const int way = first_way + axis;
        const float h = b->time_step, own = b->inertias[way], load = fabsf(vec3_at(loads, axis));
        const float settling = b->damping[way] + sqrtf(load) * sqrtf(fabsf(b->bluffness[way]) / 2);
        const float coasting = way >= TRAVEL ? own + h * float_max(b->drag_rate, 0) : own;
        const float inertia = float_max(coasting, h * float_max(settling, h * b->stiffness[way]));
        shares[axis] = float_max(1e-15f, own / inertia); // At zero it would look static.
    }
    return (vec3){shares[0], shares[1], shares[2]};
}

// The torque is restated for the present pose, to give the spin that it would in the one ahead.
// Otherwise a little of it would leak onto the long axis of a rod, which has no inertia to spare.
static void add_torque(rigid *r, const bather *b) {
    const vec3 net = vec3_add(b->torque, quat_unrotate(r->orientation, r->torque));
    const vec3 inverse = vec3_mul(r->inverse_moments, inertia_shares(b, 0, net));
    const vec3 turning = quat_rotate(b->orientation, vec3_mul(b->torque, inverse));
    const vec3 now = quat_unrotate(r->orientation, turning);
    const vec3 restated = {now.x / inverse.x, now.y / inverse.y, now.z / inverse.z};
    r->torque = vec3_add(r->torque, quat_rotate(r->orientation, restated));
    r->inverse_moments = inverse;
}

static bool is_loose(const cairn_world *world, uint32_t index) {
    EACH_PAIR_END(end, world, index) {
        if (pair_at(world, end_owner(end))->first_manifold != NONE) return false;
    }
    return world->bodies.items[index].first_joint_end == NONE &&
           !(world->rigids.items[index].locks & LINEAR_LOCKS);
}

// The solver knows one mass for every direction, so it gets the greatest. A body that nothing
// holds has its force scaled up to match along the others, so that a sheet is light edge on.
static void add_force(rigid *r, const bather *b) {
    r->force = vec3_add(r->force, quat_rotate(b->orientation, b->force));
    const vec3 net =
        vec3_add_scaled(r->force, b->world->settings.gravity, r->gravity_scale / r->inverse_mass);
    const vec3 shares = inertia_shares(b, TRAVEL, vec3_splat(vec3_length(net)));
    const float least = vec3_least(shares);
    r->inverse_mass *= least;
    r->gravity_scale *= least;
    if (vec3_greatest(shares) == least || !is_loose(b->world, b->index)) return;
    const vec3 gains = vec3_scale(vec3_sub(shares, vec3_splat(least)), 1 / least);
    const vec3 extra = vec3_mul(quat_unrotate(b->orientation, net), gains);
    r->force = vec3_add(r->force, quat_rotate(b->orientation, extra));
}

static flotation load_body(cairn_world *world, uint32_t index) {
    rigid *r = &world->rigids.items[index];
    const force_field *fields = world->forces.fields.items;
    const body_groups own = groups_of(world, index);
    bather b = bather_of(world, index);
    b.is_all_sensors = own.is_all_sensors;

    cairn_field_def air = {0};
    vec3 pull = vec3_zero();
    for (uint32_t i = 0; i < world->forces.fields.count; ++i) {
        const cairn_field_def *def = &fields[i].def;
        if (!fields[i].is_live || !(def->mask & own.groups) || def->type == CAIRN_FIELD_WATER ||
            !field_box_is_near(field_box_from(def, b.center), 0)) {
            continue;
        }
        if (def->type == CAIRN_FIELD_WIND)
            mix_air(&air, def);
        else
            pull = vec3_add(pull, pull_of(def, b.center, world->settings.time_step));
    }
    r->force = vec3_add_scaled(r->force, pull, r->gravity_scale / r->inverse_mass);
    const vec3 gravity = vec3_scale(vec3_add(world->settings.gravity, pull), r->gravity_scale);
    b.gravity = quat_unrotate(b.orientation, gravity);

    for (uint32_t i = 0; i < world->forces.fields.count; ++i) {
        const cairn_field_def *def = &fields[i].def;
        if (!fields[i].is_live || !(def->mask & own.groups) || def->type != CAIRN_FIELD_WATER)
            continue;
        const field_box box = field_box_from(def, b.center);
        if (field_box_is_near(box, b.reach)) bathe_in_water(&b, def, box);
    }
    if (air.density > 0) bathe_in_air(&b, &air);
    if (air.density > 0 || b.has_surface) {
        add_force(r, &b);
        add_torque(r, &b);
    }
    return b.flotation;
}

static void load_stretch(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    cairn_world *world = context;
    const uint32_t end = uint_min((task + 1) * TASK_BODIES, world->forces.unloaded.count);
    for (uint32_t i = task * TASK_BODIES; i < end; ++i) {
        const uint32_t index = world->awake_list.items[i];
        const rigid *r = &world->rigids.items[index];
        unloaded_body *saved = &world->forces.unloaded.items[i];
        *saved = (unloaded_body){index,           NOT_AFLOAT,         r->force,
                                 r->torque,       r->inverse_moments, r->inverse_mass,
                                 r->gravity_scale};
        if (rigid_is_dynamic(r)) saved->flotation = load_body(world, index);
    }
}

bool forces_load(cairn_world *world) {
    force_state *forces = &world->forces;
    if (POOL_LIVE_COUNT(&forces->fields) == 0) return true;
    const uint32_t count = world->awake_list.count;
    if (!ARRAY_RESERVE(&world->allocator, &forces->unloaded, count)) return false;
    forces->unloaded.count = count;
    jobs_run(world->jobs, load_stretch, world, (count + TASK_BODIES - 1) / TASK_BODIES);
    return true;
}

void forces_unload(cairn_world *world, bool is_solved) {
    for (uint32_t i = 0; i < world->forces.unloaded.count; ++i) {
        const unloaded_body *saved = &world->forces.unloaded.items[i];
        rigid *r = &world->rigids.items[saved->body];
        r->force = saved->force;
        r->torque = saved->torque;
        r->inverse_moments = saved->inverse_moments;
        r->inverse_mass = saved->inverse_mass;
        r->gravity_scale = saved->gravity_scale;
        if (!is_solved) continue;
        if (saved->flotation == BOBBING) world->bodies.items[saved->body].rest_time = 0;
        if (saved->flotation == BECALMED) {
            world->solver.plan.graph.nodes.items[saved->body].is_supported = true;
        }
    }
    world->forces.unloaded.count = 0;
}
