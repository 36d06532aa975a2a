// Rays against a world.
#include "shape/raycast.h"
#include "world/check.h"
#include "world/world.h"

typedef struct {
    const cairn_world *world;
    position origin;
    vec3 direction;
    uint32_t collider; ///< The nearest so far, or NONE.
    shape_hit hit;     ///< With its normal along the world's axes.
} ray_search;

static float try_collider(void *context, uint32_t id, float max_distance) {
    ray_search *search = context;
    const collider *c = &search->world->colliders.items[id];
    const vec3 from_center =
        position_sub(search->origin, search->world->rigids.items[c->body].center);
    shape_hit hit;
    if (!shape_raycast(
            collider_shape(search->world, c), transform_unapply(&c->placement, from_center),
            mat3_unapply(&c->placement.rotation, search->direction), max_distance, &hit)) {
        return max_distance;
    }
    // Of two hits at one distance the lower id wins, whatever the order of the search.
    if (search->collider == NONE || hit.distance < search->hit.distance || id < search->collider) {
        search->collider = id;
        search->hit = (shape_hit){hit.distance, mat3_apply(&c->placement.rotation, hit.normal)};
    }
    return hit.distance;
}

cairn_result cairn_world_raycast(const cairn_world *world, const cairn_ray *ray,
                                 cairn_ray_hit *out_hit) {
    TRY(check_position(ray->origin));
    if (!vec3_is_finite(ray->direction) || isnan(ray->max_distance)) return CAIRN_NOT_FINITE;
    const float longest = vec3_greatest(vec3_abs(ray->direction));
    if (longest < FLT_MIN || ray->max_distance < 0) return CAIRN_OUT_OF_RANGE;
    const vec3 direction = vec3_normalize_or(vec3_scale(ray->direction, 1 / longest), vec3_zero());

    ray_search search = {
        .world = world, .origin = ray->origin, .direction = direction, .collider = NONE};
    broad_phase_raycast(&world->broad_phase, position_round(ray->origin), direction,
                        float_min(ray->max_distance, FLT_MAX), try_collider, &search);
    *out_hit = (cairn_ray_hit){0};
    if (search.collider == NONE) return CAIRN_OK;
    const uint32_t index = world->colliders.items[search.collider].body;
    *out_hit = (cairn_ray_hit){
        .body = {index, world->bodies.items[index].generation},
        .distance = search.hit.distance,
        .point = position_add(ray->origin, vec3_scale(direction, search.hit.distance)),
        .normal = search.hit.normal};
    return CAIRN_OK;
}
