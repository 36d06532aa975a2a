// What overlaps a probe, a point or a box.
#include "query/probe.h"
#include "query/separation.h"
#include "world/check.h"

typedef struct {
    search search;
    placed_shape part; ///< Of a probe.
    position min, max; ///< Of a box.
} overlap_search;

static float try_against_part(void *context, uint32_t id, float max_distance) {
    overlap_search *s = context;
    const collider *c = &s->search.world->colliders.items[id];
    if (!search_admits(&s->search, c)) return max_distance;
    const placed_shape other = placed_collider(s->search.world, c);
    if (shapes_overlap(&s->part, &other)) search_offer(&s->search, c, (cairn_hit){0});
    return max_distance;
}

cairn_result cairn_world_overlap(const cairn_world *world, const cairn_probe *probe,
                                 const cairn_query_filter *filter, cairn_hit_list *hits) {
    probe_parts parts;
    TRY(probe_open(world, probe, filter, &parts));
    overlap_search s = {.search = search_begin(world, filter, 0, hits, true)};
    search_set_probe(&s.search, &parts);
    for (probe_part part; probe_next(&parts, &part);) {
        s.part = part.place;
        const piece whole = piece_of(&part.place);
        const box_path path = {.box =
                                   piece_world_bounds(&whole, PIECE_MARGIN * piece_size(&whole))};
        broad_phase_visit(&world->broad_phase, &path, 0, try_against_part, &s);
    }
    search_finish(&s.search);
    return CAIRN_OK;
}

cairn_result cairn_world_overlap_point(const cairn_world *world, cairn_position point,
                                       const cairn_query_filter *filter, cairn_hit_list *hits) {
    cairn_probe probe = cairn_probe_default();
    probe.position = point;
    return cairn_world_overlap(world, &probe, filter, hits);
}

/// Enough memory to build the hull of a box in.
typedef struct {
    _Alignas(16) unsigned char bytes[4096];
    size_t used;
} box_room;

static void *take_room(void *context, size_t bytes) {
    box_room *room = context;
    if (bytes > sizeof room->bytes - room->used) return NULL;
    room->used += bytes;
    return &room->bytes[room->used - bytes];
}

static void keep_room(void *context, void *block) { (void)context, (void)block; }

/// The box is measured from the shape's origin.
static bool box_overlaps(aabb box, const placed_shape *other) {
    if (shape_is_plane(other->shape)) {
        const vec3 normal = mat3_apply(&other->axes, other->shape->normal);
        const vec3 lowest = vec3_min(vec3_mul(box.min, normal), vec3_mul(box.max, normal));
        return lowest.x + lowest.y + lowest.z <= 0;
    }
    const aabb bounds = shape_bounds(other->shape, &(transform){.rotation = other->axes});
    if (aabb_contains(box, bounds)) return true;
    if (!aabb_overlaps(box, bounds)) return false;

    // Only the part near the shape matters, and a box far larger would swamp it in rounding.
    const aabb near = aabb_inflate(bounds, 0.1f * vec3_greatest(aabb_half(bounds)));
    box = (aabb){vec3_max(box.min, near.min), vec3_min(box.max, near.max)};
    const vec3 half = vec3_max(aabb_half(box), vec3_splat(CAIRN_MIN_LENGTH / 2));
    box_room room;
    room.used = 0;
    const shape solid = {.type = CAIRN_SHAPE_BOX,
                         .half_extents = half,
                         .hull =
                             hull_from_box(&(cairn_allocator){take_room, keep_room, &room}, half),
                         .bounds = aabb_around(vec3_zero(), half),
                         .inner_radius = vec3_greatest(half), // It may be flat.
                         .core_reach = vec3_length(half)};
    const placed_shape placed = {&solid, mat3_identity(),
                                 position_add(other->origin, aabb_center(box))};
    return shapes_overlap(&placed, other);
}

static float try_against_box(void *context, uint32_t id, float max_distance) {
    overlap_search *s = context;
    const collider *c = &s->search.world->colliders.items[id];
    if (!search_admits(&s->search, c)) return max_distance;
    const placed_shape other = placed_collider(s->search.world, c);
    const aabb box = {position_sub(s->min, other.origin), position_sub(s->max, other.origin)};
    if (box_overlaps(box, &other)) search_offer(&s->search, c, (cairn_hit){0});
    return max_distance;
}

cairn_result cairn_world_overlap_box(const cairn_world *world, cairn_position min,
                                     cairn_position max, const cairn_query_filter *filter,
                                     cairn_hit_list *hits) {
    TRY(check_position(min));
    TRY(check_position(max));
    if (min.x > max.x || min.y > max.y || min.z > max.z) return CAIRN_OUT_OF_RANGE;
    overlap_search s = {
        .search = search_begin(world, filter, 0, hits, true), .min = min, .max = max};
    const box_path path = {.box = {position_round(min), position_round(max)}};
    broad_phase_visit(&world->broad_phase, &path, 0, try_against_box, &s);
    search_finish(&s.search);
    return CAIRN_OK;
}
