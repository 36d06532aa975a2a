// The calls on a vehicle, and its geometry.
#include "actors/vehicle.h"

#include "world/check.h"
#include "world/sleep.h"

static const vec3 UP = {0, 1, 0};

cairn_vehicle_def cairn_vehicle_def_default(void) {
    return (cairn_vehicle_def){.forward = {0, 0, 1},
                               .max_steer = 0.6f,
                               .top_speed = 50,
                               .damping_ratio = 0.5f,
                               .rolling_resistance = 0.015f,
                               .friction = 1.6f};
}

static cairn_result check_wheel(const cairn_wheel_def *def) {
    TRY(check_offset(def->position));
    TRY(check_range(def->radius, CAIRN_MIN_LENGTH, CAIRN_MAX_LENGTH));
    if (def->travel != 0) TRY(check_range(def->travel, CAIRN_MIN_LENGTH, CAIRN_MAX_LENGTH));
    TRY(check_not_negative(def->stiffness));
    return check_range(def->roles, 0, CAIRN_WHEEL_STEERS | CAIRN_WHEEL_DRIVES);
}

static cairn_result check_vehicle(const cairn_vehicle_def *def) {
    const float amounts[] = {def->engine_force,  def->brake_force,        def->top_speed,
                             def->damping_ratio, def->rolling_resistance, def->friction};
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; ++i)
        TRY(check_not_negative(amounts[i]));
    TRY(check_vector(def->forward));
    TRY(check_range(vec3_length(vec3_across(def->forward, UP)), 1e-15, FLT_MAX));
    TRY(check_range(def->max_steer, 0, 1.5));
    TRY(check_range(def->friction_combine, CAIRN_COMBINE_DEFAULT, CAIRN_COMBINE_AVERAGE));
    TRY(check_range(def->wheel_count, 1, CAIRN_MAX_WHEELS));
    for (uint32_t i = 0; i < def->wheel_count; ++i) TRY(check_wheel(&def->wheels[i]));
    return CAIRN_OK;
}

cairn_result cairn_vehicle_create(cairn_world *world, cairn_body_id chassis,
                                  const cairn_vehicle_def *def) {
    TRY(check_vehicle(def));
    TRY(actor_create(world, chassis, true));
    cairn_vehicle_def *own = &vehicle_of(world, chassis)->def;
    *own = *def;
    own->forward = vec3_normalize_or(vec3_across(def->forward, UP), UP);
    for (uint32_t i = 0; i < CAIRN_MAX_WHEELS; ++i) {
        cairn_wheel_def *w = &own->wheels[i];
        if (i >= def->wheel_count) *w = (cairn_wheel_def){0};
        if (w->travel == 0) w->travel = 0.8f * w->radius;
    }
    return CAIRN_OK;
}

cairn_result cairn_vehicle_set_input(cairn_world *world, cairn_body_id chassis,
                                     cairn_vehicle_input input) {
    vehicle *v = vehicle_of(world, chassis);
    if (!v) return CAIRN_STALE_HANDLE;
    TRY(check_range(input.throttle, -1, 1));
    TRY(check_range(input.steer, -1, 1));
    TRY(check_range(input.brake, 0, 1));
    TRY(check_range(input.handbrake, 0, 1));
    if (input.brake < v->input.brake || input.handbrake < v->input.handbrake ||
        input.steer != v->input.steer) {
        body_wake(world, chassis.index);
    }
    v->input = input;
    return CAIRN_OK;
}

cairn_result cairn_vehicle_get_state(const cairn_world *world, cairn_body_id chassis,
                                     cairn_vehicle_state *out_state) {
    const vehicle *v = vehicle_of(world, chassis);
    if (!v) return CAIRN_STALE_HANDLE;
    const vec3 forward = quat_rotate(world->bodies.items[chassis.index].rotation, v->def.forward);
    *out_state = (cairn_vehicle_state){
        v->input, vec3_dot(world->rigids.items[chassis.index].velocity, forward)};
    return CAIRN_OK;
}

cairn_result cairn_vehicle_get_wheel(const cairn_world *world, cairn_body_id chassis,
                                     uint32_t index, cairn_wheel_state *out_state) {
    const vehicle *v = vehicle_of(world, chassis);
    if (!v) return CAIRN_STALE_HANDLE;
    if (index >= v->def.wheel_count) return CAIRN_BAD_INDEX;
    const wheel *w = &v->wheels[index];
    const vec3 heading = wheel_heading(v, index), forward = v->def.forward;
    const quat yaw = quat_from_turn((vec3){0, angle_of(heading.z, heading.x), 0});
    *out_state = (cairn_wheel_state){
        .position = vec3_add_scaled(v->def.wheels[index].position, UP, w->compression),
        .rotation = quat_mul(yaw, quat_from_turn((vec3){w->angle, 0, 0})),
        .compression = w->compression,
        .steer_angle = angle_of(vec3_dot(heading, forward), vec3_cross(heading, forward).y),
        .spin = w->spin,
        .load = vec3_dot(w->force, w->ground.normal),
        .is_sliding = w->is_sliding != 0,
        .ground = foothold_exists(world, &w->ground) ? w->ground.body : (cairn_body_id){0}};
    return CAIRN_OK;
}

/// The mean position of the wheels that have none of these roles, or of all if there are none.
static vec3 middle_of(const cairn_vehicle_def *def, uint32_t without) {
    vec3 all = vec3_zero(), chosen = vec3_zero();
    float count = 0;
    for (uint32_t i = 0; i < def->wheel_count; ++i) {
        all = vec3_add(all, def->wheels[i].position);
        if (def->wheels[i].roles & without) continue;
        chosen = vec3_add(chosen, def->wheels[i].position);
        ++count;
    }
    return count > 0 ? vec3_scale(chosen, 1 / count) : vec3_scale(all, 1 / (float)def->wheel_count);
}

// Ackermann's rule: all wheels roll about one point, which lies R = L / tan(steer) to the right of
// the middle of those that do not steer, for a wheelbase L. A wheel that is z ahead of that middle
// and x to its right heads along (R - x) forward + z right.
vec3 wheel_heading(const vehicle *v, uint32_t index) {
    const cairn_vehicle_def *def = &v->def;
    if (!(def->wheels[index].roles & CAIRN_WHEEL_STEERS) || v->input.steer == 0)
        return def->forward;
    const vec3 pivot = middle_of(def, CAIRN_WHEEL_STEERS), right = vec3_cross(def->forward, UP);
    float wheelbase = 0;
    for (uint32_t i = 0; i < def->wheel_count; ++i) {
        const float ahead = vec3_dot(vec3_sub(def->wheels[i].position, pivot), def->forward);
        if (def->wheels[i].roles & CAIRN_WHEEL_STEERS)
            wheelbase = float_max(wheelbase, fabsf(ahead));
    }
    const vec3 turn = direction_at(v->input.steer * def->max_steer);
    const vec3 offset = vec3_sub(def->wheels[index].position, pivot);
    const float along = wheelbase * turn.x - vec3_dot(offset, right) * turn.y;
    const float aside = vec3_dot(offset, def->forward) * turn.y;
    return vec3_normalize_or(vec3_add_scaled(vec3_scale(def->forward, along), right, aside),
                             def->forward);
}

// Of all shares that sum to 1 and balance about the centre c, the most even are 1/n + p . C⁻¹ c,
// where p and c are level offsets from the wheels' middle, and C = Σ p pᵀ.
void wheel_shares(const cairn_vehicle_def *def, vec3 center, float *out_shares) {
    const vec3 middle = middle_of(def, 0), c = vec3_sub(center, middle);
    float xx = 0, xz = 0, zz = 0;
    for (uint32_t i = 0; i < def->wheel_count; ++i) {
        const vec3 p = vec3_sub(def->wheels[i].position, middle);
        xx += p.x * p.x, xz += p.x * p.z, zz += p.z * p.z;
    }
    const float spread = 1e-5f * (xx + zz); // Wheels in one line have no inverse without it.
    xx += spread, zz += spread;
    const float determinant = xx * zz - xz * xz, even = 1 / (float)def->wheel_count;
    const vec3 lean = vec3_scale((vec3){zz * c.x - xz * c.z, 0, xx * c.z - xz * c.x},
                                 determinant > 1e-30f ? 1 / determinant : 0);
    for (uint32_t i = 0; i < def->wheel_count; ++i) {
        const float share = even + vec3_dot(vec3_sub(def->wheels[i].position, middle), lean);
        out_shares[i] = float_clamp(share, 0.1f * even, 1);
    }
}
