// A vehicle's step. Each wheel is cast at the ground, the tyres' impulses are found together from
// the velocities that the step will end with, and the solver is given them as steady forces.
#include "actors/tyres.h"
#include "actors/vehicle.h"
#include "solve/locks.h"
#include "world/ends.h"
#include "world/materials.h"
#include "world/sleep.h"

#define EARTH_GRAVITY 9.81f ///< m/s², for the defaults.
#define SAG 0.4f            ///< The share of its travel that a default spring gives at rest.
#define RECOVERY 0.2f       ///< The share of a strain, or of too much travel, undone in a step.
#define MOST_STRAIN 0.05f   ///< A share of the radius. Rolling as far also relaxes the tyre.

/// Debris that lies under a wheel, and is lighter than this share of the wheel's, is not given the
/// whole force, which would shoot it away.
#define DEBRIS 0.05f

typedef struct {
    cairn_world *world;
    vehicle *vehicle;
    const body *body;
    rigid *chassis;
    float time_step;
    vec3 up;
    motion chassis_motion, ground_motions[CAIRN_MAX_WHEELS];
    uint32_t count; ///< Of the wheels that touch. The rest is about those.
    tyre tyres[CAIRN_MAX_WHEELS];
    uint32_t wheels[CAIRN_MAX_WHEELS];
    float reactions[CAIRN_MAX_WHEELS]; ///< The share of the force that the ground is given.
    bool is_free[CAIRN_MAX_WHEELS]; ///< Whether the ground is dynamic, and lies on nothing fixed.
} drive;

static bool is_loose(const cairn_world *world, uint32_t index) {
    return rigid_is_dynamic(&world->rigids.items[index]) && body_is_awake(world, index);
}

// Wheels make no islands. So that a vehicle and its ground do not keep each other awake for ever,
// the ground falls asleep first, under the load, and only a vehicle that moves wakes it.
void vehicle_begin(cairn_world *world, const vehicle *v) {
    const uint32_t index = v->body.index;
    const float speed = vec3_length(world->rigids.items[index].velocity);
    if (v->input.throttle != 0) body_wake(world, index);
    for (uint32_t i = 0; i < v->def.wheel_count; ++i) {
        const foothold *ground = &v->wheels[i].ground;
        if (foothold_stirs(world, ground)) body_wake(world, index);
        if (!foothold_exists(world, ground) ||
            !rigid_is_dynamic(&world->rigids.items[ground->body.index]))
            continue;
        if (speed > MOST_STRAIN * v->def.wheels[i].radius) body_wake(world, ground->body.index);
        if (body_is_awake(world, ground->body.index)) body_wake(world, index);
    }
}

/// A ball rolls over kerbs and gaps as a wheel does. Where it meets what is beside the wheel, a ray
/// stands in. `*out_compression` may be more than the travel.
static bool cast_wheel(const drive *d, feeler *f, const cairn_wheel_def *def, vec3 axle,
                       cairn_hit *out_hit, float *out_compression) {
    const float length = def->travel + 0.25f * def->radius;
    const vec3 hub = quat_rotate(d->body->rotation, def->position);
    const position top = position_add(d->body->origin, vec3_add_scaled(hub, d->up, length));
    if (!feel_with_ball(f, top, vec3_scale(d->up, -length), def->radius, out_hit)) return false;
    *out_compression = length - out_hit->distance;
    if (fabsf(vec3_dot(out_hit->normal, axle)) < 0.5f && vec3_dot(out_hit->normal, d->up) > 0.3f) {
        return true;
    }
    if (!feel_with_ray(f, top, vec3_scale(d->up, -length - def->radius), out_hit)) return false;
    *out_compression = length + def->radius - out_hit->distance;
    return vec3_dot(out_hit->normal, d->up) > 0.3f;
}

/// Adds how far the tyre has crept in the last step, which this one takes back. So a parked vehicle
/// stays, even under forces that are not known beforehand.
static void strain_tyre(const drive *d, wheel *w, float radius, const vec3 *directions) {
    const float most = MOST_STRAIN * radius;
    float kept = 0;
    vec3 crept = vec3_zero();
    if (foothold_exists(d->world, &w->ground) && !w->is_sliding) {
        const vec3 arm = position_sub(w->ground.anchor, d->chassis->center);
        crept = vec3_sub(vec3_add(d->chassis->shift, vec3_cross(d->chassis->turn, arm)),
                         vec3_add_scaled(foothold_shift(d->world, &w->ground),
                                         foothold_belt(d->world, &w->ground), d->time_step));
        kept = float_max(1 - vec3_length(crept) / most, 0);
    }
    for (int axis = 0; axis < 2; ++axis) {
        w->strain[axis] =
            float_clamp(kept * (w->strain[axis] + vec3_dot(crept, directions[axis])), -most, most);
    }
    if (!w->is_held) w->strain[TYRE_AHEAD] = 0;
}

static bool lies_on_something_fixed(const cairn_world *world, uint32_t index) {
    EACH_PAIR_END(end, world, index) {
        const bool is_fixed = !rigid_is_dynamic(&world->rigids.items[pair_far_body(world, end)]);
        if (is_fixed && pair_at(world, end_owner(end))->first_manifold != NONE) return true;
    }
    return false;
}

/// Gives the newest tyre its ground's motion, and returns how freely that yields, from 0 to 1. The
/// ground is taken to be in balance under the last step's forces, and to answer only their change.
static float meet_ground(drive *d, uint32_t index, float sprung_mass) {
    const rigid *r = &d->world->rigids.items[index];
    const float ratio = d->world->bodies.items[index].mass / sprung_mass;
    const bool yields = is_loose(d->world, index);
    const bool is_backed = yields && lies_on_something_fixed(d->world, index);
    const float reaction = is_backed ? float_min(ratio / DEBRIS, 1) : 1;
    d->is_free[d->count] = yields && !is_backed;
    d->reactions[d->count] = yields ? reaction : 0;
    d->ground_motions[d->count] =
        (motion){vec3_scale(r->velocity, reaction), vec3_scale(r->angular_velocity, reaction)};
    uint32_t first = 0;
    while (d->vehicle->wheels[d->wheels[first]].ground.body.index != index) ++first;
    d->tyres[d->count].bodies[1] = &d->ground_motions[first];
    return is_backed ? float_min(ratio, 1) : (float)yields;
}

static tyre_row row_along(vec3 direction, position point, const rigid *const bodies[2],
                          float yield) {
    tyre_row row = {.direction = direction, .mobility = 1e-6f * bodies[0]->inverse_mass};
    for (int side = 0; side < 2; ++side) {
        const rigid *r = bodies[side];
        const float share = side == 0 ? 1 : yield;
        const vec3 lever = row.levers[side] = vec3_cross(position_sub(point, r->center), direction);
        if (share == 0) continue;
        const motion m = row.responses[side] =
            (motion){vec3_scale(rigid_free_shift(r, direction), share * r->inverse_mass),
                     vec3_scale(rigid_spin_from(r, lever), share)};
        row.mobility += vec3_dot(m.linear, direction) + vec3_dot(m.angular, lever);
    }
    return row;
}

// Over a step h the spring's mean compression is x - h (u0 + u) / 4, where the parting speed goes
// from u0 to u. The damper takes u. So the impulse is h k (x - h u0 / 4) - h (h k / 4 + c) u.
static void set_suspension(const drive *d, tyre *t, const cairn_wheel_def *def, float compression,
                           float sprung_mass) {
    const float h = d->time_step;
    const float k =
        def->stiffness > 0 ? def->stiffness : sprung_mass * EARTH_GRAVITY / (SAG * def->travel);
    const float c = 2 * d->vehicle->def.damping_ratio * sqrtf(k) * sqrtf(sprung_mass);
    const float room = def->travel - compression;
    t->spring = h * k * (float_min(compression, def->travel) - h * tyre_speed(t, TYRE_NORMAL) / 4);
    t->damper = h * (h * k / 4 + c);
    t->least_parting = room > 0 ? -room / h : float_min(-RECOVERY * room / h, def->radius * 3);
}

static void add_tyre(drive *d, feeler *f, uint32_t index, float sprung_mass) {
    const cairn_vehicle_def *def = &d->vehicle->def;
    const cairn_wheel_def *own = &def->wheels[index];
    wheel *w = &d->vehicle->wheels[index];
    const vec3 axle =
        vec3_cross(d->up, quat_rotate(d->body->rotation, wheel_heading(d->vehicle, index)));
    cairn_hit hit;
    if (!cast_wheel(d, f, own, axle, &hit, &w->compression)) {
        *w = (wheel){.angle = w->angle, .spin = w->spin};
        return;
    }
    const vec3 ahead = vec3_normalize_or(vec3_cross(axle, hit.normal), axle);
    const vec3 directions[TYRE_AXES] = {ahead, vec3_cross(hit.normal, ahead), hit.normal};
    strain_tyre(d, w, own->radius, directions);
    w->ground = foothold_at(d->world, &hit, hit.point);

    const cairn_material rubber = {.friction = def->friction,
                                   .friction_combine = def->friction_combine};
    tyre *t = &d->tyres[d->count];
    *t = (tyre){.bodies = {&d->chassis_motion},
                .friction =
                    material_friction(&rubber, foothold_material(d->world, &w->ground), false),
                .is_driven = own->roles & CAIRN_WHEEL_DRIVES,
                .is_steered = own->roles & CAIRN_WHEEL_STEERS};
    d->wheels[d->count] = index;
    const float yield = meet_ground(d, hit.body.index, sprung_mass);
    const rigid *const bodies[2] = {d->chassis, &d->world->rigids.items[hit.body.index]};
    const vec3 belt = foothold_belt(d->world, &w->ground);
    for (int axis = 0; axis < TYRE_AXES; ++axis) {
        tyre_row *row = &t->rows[axis];
        *row = row_along(directions[axis], hit.point, bodies, yield);
        row->impulse = vec3_dot(w->force, directions[axis]) * d->time_step;
        if (axis == TYRE_NORMAL) continue;
        row->bias = RECOVERY * w->strain[axis] / d->time_step - vec3_dot(belt, directions[axis]);
    }
    set_suspension(d, t, own, w->compression, sprung_mass);
    ++d->count;
}

/// Takes the chassis's motion on to the end of the step, under the last step's tyre forces.
static void foresee(drive *d) {
    const rigid *r = d->chassis;
    motion *m = &d->chassis_motion;
    const vec3 pull = vec3_add_scaled(vec3_scale(d->world->settings.gravity, r->gravity_scale),
                                      r->force, r->inverse_mass);
    m->linear = vec3_add_scaled(m->linear, rigid_free_shift(r, pull), d->time_step);
    m->angular = vec3_add_scaled(m->angular, rigid_spin_from(r, r->torque), d->time_step);
    for (uint32_t i = 0; i < d->count * TYRE_AXES; ++i) {
        const tyre_row *row = &d->tyres[i / TYRE_AXES].rows[i % TYRE_AXES];
        m->linear = vec3_add_scaled(m->linear, row->responses[0].linear, row->impulse);
        m->angular = vec3_add_scaled(m->angular, row->responses[0].angular, row->impulse);
    }
}

static pedals press_pedals(drive *d) {
    const cairn_vehicle_def *def = &d->vehicle->def;
    const cairn_vehicle_input input = d->vehicle->input;
    const float weight = d->body->mass * EARTH_GRAVITY, h = d->time_step;
    const float brake = h * (def->brake_force > 0 ? def->brake_force : 1.5f * weight);
    const float engine = h * (def->engine_force > 0 ? def->engine_force : 0.5f * weight);
    float speed = 0;
    for (uint32_t i = 0; i < d->count; ++i) {
        speed += tyre_speed(&d->tyres[i], TYRE_AHEAD) / (float)d->count;
        if (d->tyres[i].is_steered) continue;
        d->tyres[i].handbrake = input.handbrake * 2 * brake / (float)def->wheel_count;
    }
    const float sign = input.throttle < 0 ? -1 : 1;
    const float to_top = d->body->mass * float_max(def->top_speed - sign * speed, 0);
    return (pedals){sign * float_min(engine * fabsf(input.throttle), to_top), input.brake * brake,
                    input.throttle == 0 ? def->rolling_resistance : 0};
}

static void push(rigid *r, const tyre_row *row, int side, float force) {
    r->force = vec3_add_scaled(r->force, row->direction, force);
    r->torque = vec3_add_scaled(r->torque, row->levers[side], force);
}

/// Free ground takes the change of force as an impulse, now. Spread over the step, it would come
/// too late for something that shakes as fast as a plank of a bridge, and shake it harder.
static void press_ground(const drive *d, uint32_t place, const wheel *w, const tyre_row *row) {
    rigid *r = &d->world->rigids.items[w->ground.body.index];
    const float force = row->impulse / d->time_step;
    const float steady = d->is_free[place] ? vec3_dot(w->force, row->direction) : force;
    push(r, row, 1, -steady * d->reactions[place]);
    const float sudden = (steady - force) * d->time_step;
    r->velocity = vec3_add_scaled(r->velocity, row->responses[1].linear, sudden);
    r->angular_velocity = vec3_add_scaled(r->angular_velocity, row->responses[1].angular, sudden);
}

static void apply_tyre(drive *d, uint32_t place) {
    const tyre *t = &d->tyres[place];
    const cairn_wheel_def *def = &d->vehicle->def.wheels[d->wheels[place]];
    wheel *w = &d->vehicle->wheels[d->wheels[place]];
    vec3 force = vec3_zero();
    for (const tyre_row *row = t->rows; row < t->rows + TYRE_AXES; ++row) {
        force = vec3_add_scaled(force, row->direction, row->impulse / d->time_step);
        push(d->chassis, row, 0, row->impulse / d->time_step);
        if (d->reactions[place] > 0) press_ground(d, place, w, row);
    }
    w->force = force;
    const float closing = -tyre_speed(t, TYRE_NORMAL) * d->time_step;
    w->compression = float_clamp(w->compression + closing, 0, def->travel);
    w->spin = t->is_held ? 0 : tyre_speed(t, TYRE_AHEAD) / def->radius;
    w->is_held = t->is_held;
    w->is_sliding = t->is_sliding;
}

void vehicle_exert(cairn_world *world, vehicle *v) {
    rigid *chassis = &world->rigids.items[v->body.index];
    drive d = {.world = world,
               .vehicle = v,
               .body = &world->bodies.items[v->body.index],
               .chassis = chassis,
               .time_step = (float)world->settings.time_step,
               .up = actor_up(world, v->body),
               .chassis_motion = {chassis->velocity, chassis->angular_velocity}};
    feeler f;
    feeler_open(&f, world, v->body);
    float shares[CAIRN_MAX_WHEELS];
    wheel_shares(&v->def, d.body->own_center, shares);
    for (uint32_t i = 0; i < v->def.wheel_count; ++i) add_tyre(&d, &f, i, shares[i] * d.body->mass);
    const pedals pressed = press_pedals(&d);
    foresee(&d);
    tyres_solve(d.tyres, d.count, pressed);
    for (uint32_t i = 0; i < d.count; ++i) apply_tyre(&d, i);

    for (uint32_t i = 0; i < v->def.wheel_count; ++i) {
        wheel *w = &v->wheels[i];
        w->angle += w->spin * d.time_step;
        w->angle -= (float)(2 * PI) * floorf(w->angle / (float)(2 * PI));
    }
    world->solver.plan.graph.nodes.items[v->body.index].is_supported |= d.count > 0;
}
