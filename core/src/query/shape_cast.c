// A probe that moves through a world.
#include "query/probe.h"
#include "query/sweep.h"
#include "world/check.h"

typedef struct {
    search search;
    sweep sweep;
} cast_search;

static float note_rails(void *context, uint32_t id, float max_distance) {
    cast_search *cast = context;
    const collider *c = &cast->search.world->colliders.items[id];
    if (!search_admits(&cast->search, c)) return max_distance;
    const placed_shape other = placed_collider(cast->search.world, c);
    piece_walk walk;
    piece_walk_begin(&walk, &other, &cast->sweep.mover, sweep_margin(&cast->sweep), vec3_zero());
    for (piece p; piece_walk_next(&walk, 0, &p);) sweep_note_rail(&cast->sweep, &p);
    return max_distance;
}

static float try_collider(void *context, uint32_t id, float max_distance) {
    cast_search *cast = context;
    const sweep *s = &cast->sweep;
    const collider *c = &cast->search.world->colliders.items[id];
    if (!search_admits(&cast->search, c)) return max_distance;
    const placed_shape other = placed_collider(cast->search.world, c);
    piece_walk walk;
    piece_walk_begin(&walk, &other, &s->mover, sweep_margin(s), s->direction);
    cairn_hit best = {.distance = INFINITY}, hit;
    float best_gap = INFINITY, gap;
    for (piece p; piece_walk_next(&walk, max_distance, &p);) {
        if (!sweep_against(s, &p, max_distance, &hit, &gap)) continue;
        // The deepest triangle knows the way out. From one that is barely met, it is sideways.
        if (hit.distance == best.distance && gap >= best_gap) continue;
        best_gap = gap;
        best = hit;
        max_distance = hit.distance;
    }
    search_offer(&cast->search, c, best); // Infinity is past any limit.
    return cast->search.limit;
}

static cairn_result check_convex(probe_parts parts) {
    for (probe_part part; probe_next(&parts, &part);) {
        if (shape_is_surface(part.place.shape)) return CAIRN_OUT_OF_RANGE;
    }
    return CAIRN_OK;
}

static cairn_result cast_probe(const cairn_world *world, const cairn_shape_cast *def,
                               const cairn_query_filter *filter, bool is_whole,
                               cairn_hit_list *hits) {
    probe_parts parts;
    cast_search cast = {.sweep = {.direction = def->direction, .skin = def->skin}};
    TRY(probe_open(world, &def->probe, filter, &parts));
    TRY(check_convex(parts));
    TRY(check_direction(&cast.sweep.direction));
    TRY(check_reach(def->max_distance));
    TRY(check_range(def->skin, 0, CAIRN_MAX_LENGTH));

    // No two places of a world are farther apart than this.
    const float reach = float_min(def->max_distance, 4 * (float)CAIRN_MAX_COORDINATE);
    cast.search = search_begin(world, filter, reach, hits, is_whole);
    search_set_probe(&cast.search, &parts);
    for (probe_part part; probe_next(&parts, &part);) {
        cast.sweep.mover = piece_of(&part.place);
        cast.sweep.rail_count = 0;
        box_path path = {.box = piece_world_bounds(&cast.sweep.mover, sweep_margin(&cast.sweep))};
        broad_phase_visit(&world->broad_phase, &path, 0, note_rails, &cast);
        path.direction = cast.sweep.direction;
        broad_phase_visit(&world->broad_phase, &path, cast.search.limit, try_collider, &cast);
    }
    search_finish(&cast.search);
    return CAIRN_OK;
}

cairn_result cairn_world_shape_cast(const cairn_world *world, const cairn_shape_cast *cast,
                                    const cairn_query_filter *filter, cairn_hit *out_hit) {
    return cast_probe(world, cast, filter, false,
                      &(cairn_hit_list){.items = out_hit, .capacity = 1});
}

cairn_result cairn_world_shape_cast_all(const cairn_world *world, const cairn_shape_cast *cast,
                                        const cairn_query_filter *filter, cairn_hit_list *hits) {
    return cast_probe(world, cast, filter, true, hits);
}
