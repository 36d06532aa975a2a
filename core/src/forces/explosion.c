// Explosions.
#include "forces/shelter.h"
#include "forces/skin.h"
#include "solve/locks.h"
#include "world/check.h"
#include "world/colliders.h"
#include "world/ends.h"
#include "world/sleep.h"

/// The area that a collider presents, faded by distance, and its moment about the centre of mass.
typedef struct {
    skin skin;
    float area;
    vec3 moment;
} blast;

static void add_faded_area(skin *s, vec3 point, vec3 area) {
    blast *b = (blast *)s;
    const float fading = float_max(1 - vec3_length(vec3_sub(point, s->focus)) / s->range, 0);
    const float faded = fading * float_max(-vec3_dot(area, s->flow), 0);
    b->area += faded;
    b->moment = vec3_add_scaled(b->moment, point, faded);
}

static void throw_body(cairn_world *world, uint32_t index, const cairn_explosion *e) {
    rigid *r = &world->rigids.items[index];
    const float reach = world->bodies.items[index].reach;
    const vec3 focus = position_sub(e->position, r->center);
    if (vec3_length(focus) >= e->radius + reach) return;
    const body_groups own = groups_of(world, index);
    if (!(own.groups & e->mask)) return;

    vec3 push = vec3_zero(), twist = vec3_zero(); // For a unit of impulse per area.
    EACH_COLLIDER(id, world, index) {
        const collider *c = &world->colliders.items[id];
        if (c->surface.sensor != own.is_all_sensors) continue;
        const shape *solid = collider_shape(world, c);
        const vec3 middle = transform_apply(&c->placement, solid->centroid);
        const vec3 away = vec3_normalize_or(vec3_sub(middle, focus), (vec3){0, 1, 0});
        blast b = {.skin = {add_faded_area, .focus = focus, .range = e->radius, .flow = away}};
        skin_walk(&b.skin, solid, &c->placement);
        const float share = b.skin.correction * exposure_of(world, c, away);
        push = vec3_add_scaled(push, away, share * b.area);
        twist = vec3_add_scaled(twist, vec3_cross(b.moment, away), share);
    }
    const vec3 shift = vec3_scale(rigid_free_shift(r, push), r->inverse_mass);
    const vec3 turn = rigid_spin_from(r, twist);
    const float speed = float_max(vec3_length(shift), vec3_length(turn) * reach);
    if (!(speed > 0 && speed <= FLT_MAX) || e->impulse_per_area == 0) return;
    const float most = e->max_speed / speed,
                impulse = float_clamp(e->impulse_per_area, -most, most);
    body_wake(world, index);
    r->velocity = vec3_add_scaled(r->velocity, shift, impulse);
    r->angular_velocity = vec3_add_scaled(r->angular_velocity, turn, impulse);
    colliders_update_bounds(world, index);
}

cairn_explosion cairn_explosion_default(void) {
    return (cairn_explosion){.radius = 1, .max_speed = 340, .mask = UINT32_MAX};
}

cairn_result cairn_world_explode(cairn_world *world, const cairn_explosion *explosion) {
    TRY(check_position(explosion->position));
    TRY(check_range(explosion->radius, CAIRN_MIN_LENGTH, CAIRN_MAX_LENGTH));
    TRY(check_range(explosion->impulse_per_area, -CAIRN_MAX_STRENGTH, CAIRN_MAX_STRENGTH));
    TRY(check_not_negative(explosion->max_speed));
    for (uint32_t i = 0; i < world->bodies.count; ++i) {
        const body *b = &world->bodies.items[i];
        if (b->is_live && b->is_enabled && b->type == CAIRN_BODY_DYNAMIC) {
            throw_body(world, i, explosion);
        }
    }
    return CAIRN_OK;
}
