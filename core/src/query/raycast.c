// Rays against a world.
#include "shape/raycast.h"
#include "query/search.h"
#include "world/check.h"

typedef struct {
    search search;
    position origin;
    vec3 direction;
    bool stops_at_first;
} ray_search;

static float try_collider(void *context, uint32_t id, float max_distance) {
    ray_search *ray = context;
    const cairn_world *world = ray->search.world;
    const collider *c = &world->colliders.items[id];
    if (!search_admits(&ray->search, c)) return max_distance;
    const vec3 from_center = position_sub(ray->origin, world->rigids.items[c->body].center);
    shape_hit hit;
    if (!shape_raycast(collider_shape(world, c), transform_unapply(&c->placement, from_center),
                       mat3_unapply(&c->placement.rotation, ray->direction), max_distance, &hit)) {
        return max_distance;
    }
    search_offer(
        &ray->search, c,
        (cairn_hit){.distance = hit.distance,
                    .point = position_add(ray->origin, vec3_scale(ray->direction, hit.distance)),
                    .normal = mat3_apply(&c->placement.rotation, hit.normal)});
    return ray->stops_at_first ? -1 : ray->search.limit;
}

static cairn_result check_ray(const cairn_ray *ray, vec3 *out_direction) {
    TRY(check_position(ray->origin));
    *out_direction = ray->direction;
    TRY(check_direction(out_direction));
    return check_reach(ray->max_distance);
}

typedef enum { ANY_HIT, NEAREST_HIT, ALL_HITS } ray_goal;

static cairn_result cast(const cairn_world *world, const cairn_ray *ray,
                         const cairn_query_filter *filter, ray_goal goal, cairn_hit_list *hits) {
    vec3 direction;
    TRY(check_ray(ray, &direction));
    const float reach = float_min(ray->max_distance, FLT_MAX);
    ray_search found = {search_begin(world, filter, reach, hits, goal == ALL_HITS), ray->origin,
                        direction, goal == ANY_HIT};
    const vec3 start = position_round(ray->origin);
    broad_phase_visit(&world->broad_phase, &(box_path){{start, start}, direction}, reach,
                      try_collider, &found);
    search_finish(&found.search);
    return CAIRN_OK;
}

cairn_result cairn_world_raycast(const cairn_world *world, const cairn_ray *ray,
                                 const cairn_query_filter *filter, cairn_hit *out_hit) {
    return cast(world, ray, filter, NEAREST_HIT,
                &(cairn_hit_list){.items = out_hit, .capacity = 1});
}

cairn_result cairn_world_raycast_any(const cairn_world *world, const cairn_ray *ray,
                                     const cairn_query_filter *filter, bool *out_is_hit) {
    cairn_hit hit;
    cairn_hit_list hits = {.items = &hit, .capacity = 1};
    TRY(cast(world, ray, filter, ANY_HIT, &hits));
    *out_is_hit = hits.count > 0;
    return CAIRN_OK;
}

cairn_result cairn_world_raycast_all(const cairn_world *world, const cairn_ray *ray,
                                     const cairn_query_filter *filter, cairn_hit_list *hits) {
    return cast(world, ray, filter, ALL_HITS, hits);
}

cairn_result cairn_world_raycast_batch(const cairn_world *world, const cairn_ray *rays,
                                       uint32_t count, const cairn_query_filter *filter,
                                       cairn_hit *out_hits) {
    vec3 direction;
    for (uint32_t i = 0; i < count; ++i) TRY(check_ray(&rays[i], &direction));
    for (uint32_t i = 0; i < count; ++i) cairn_world_raycast(world, &rays[i], filter, &out_hits[i]);
    return CAIRN_OK;
}
