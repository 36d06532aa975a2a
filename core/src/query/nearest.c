// Distances from a probe: to the bodies of a world, or to another probe.
#include "query/probe.h"
#include "query/separation.h"
#include "world/check.h"

typedef struct {
    search search;
    placed_shape part;
} near_search;

static float try_collider(void *context, uint32_t id, float max_distance) {
    near_search *near = context;
    const collider *c = &near->search.world->colliders.items[id];
    if (!search_admits(&near->search, c)) return max_distance;
    const placed_shape other = placed_collider(near->search.world, c);
    separation found;
    if (shapes_separation(&other, &near->part, near->search.limit, &found)) {
        search_offer(
            &near->search, c,
            (cairn_hit){.distance = found.distance, .point = found.point, .normal = found.normal});
    }
    return float_max(near->search.limit, 0); // Boxes do not tell how deep an overlap is.
}

static cairn_result find_near(const cairn_world *world, const cairn_probe *probe,
                              float max_distance, const cairn_query_filter *filter, bool is_whole,
                              cairn_hit_list *hits) {
    probe_parts parts;
    TRY(probe_open(world, probe, filter, &parts));
    TRY(check_reach(max_distance));
    near_search near = {.search = search_begin(world, filter, max_distance, hits, is_whole)};
    search_set_probe(&near.search, &parts);
    for (probe_part part; probe_next(&parts, &part);) {
        near.part = part.place;
        const piece whole = piece_of(&part.place);
        const box_path path = {.box =
                                   piece_world_bounds(&whole, PIECE_MARGIN * piece_size(&whole))};
        broad_phase_visit(&world->broad_phase, &path, float_max(near.search.limit, 0), try_collider,
                          &near);
    }
    search_finish(&near.search);
    return CAIRN_OK;
}

cairn_result cairn_world_nearest(const cairn_world *world, const cairn_probe *probe,
                                 float max_distance, const cairn_query_filter *filter,
                                 cairn_hit *out_hit) {
    return find_near(world, probe, max_distance, filter, false,
                     &(cairn_hit_list){.items = out_hit, .capacity = 1});
}

cairn_result cairn_world_nearest_all(const cairn_world *world, const cairn_probe *probe,
                                     float max_distance, const cairn_query_filter *filter,
                                     cairn_hit_list *hits) {
    return find_near(world, probe, max_distance, filter, true, hits);
}

static bool next_admitted(const cairn_world *world, const cairn_query_filter *filter,
                          probe_parts *parts, probe_part *out_part) {
    const bool is_filtered = filter && parts->home == world && parts->body != NONE;
    while (probe_next(parts, out_part)) {
        if (!is_filtered) return true;
        cairn_query_filter own = *filter;
        own.sensors = parts->has_sensors;
        if (filter_admits(&own, world, out_part->collider)) return true;
    }
    return false;
}

static uint32_t child_of(const probe_part *part) {
    return part->collider ? part->collider->child : 0;
}

cairn_result cairn_world_closest_points(const cairn_world *world, const cairn_probe *a,
                                        const cairn_probe *b, const cairn_query_filter *filter,
                                        cairn_closest_points *out_points) {
    probe_parts parts_a, all_of_b;
    TRY(probe_open(world, a, filter, &parts_a));
    TRY(probe_open(world, b, filter, &all_of_b));
    cairn_closest_points best = {.distance = INFINITY};
    for (probe_part of_a; next_admitted(world, filter, &parts_a, &of_a);) {
        probe_parts parts_b = all_of_b;
        for (probe_part of_b; next_admitted(world, filter, &parts_b, &of_b);) {
            separation found;
            if (!shapes_separation(&of_a.place, &of_b.place, best.distance, &found)) continue;
            if (found.distance == best.distance) continue; // A tie goes to the earlier children.
            best =
                (cairn_closest_points){found.distance, found.point,     separation_point_b(&found),
                                       found.normal,   child_of(&of_a), child_of(&of_b)};
        }
    }
    *out_points = best;
    return CAIRN_OK;
}
