// Merges the cheapest pair of pieces. Most pairs are plainly too costly, so a cost starts as a
// quick floor, and is worked out further only while it is the least.
#include "decompose/decomposer.h"

#include <string.h>

static float floor_by_bounds(const wrap *a, const wrap *b) {
    const vec3 gap =
        vec3_max(vec3_sub(a->bounds.min, b->bounds.max), vec3_sub(b->bounds.min, a->bounds.max));
    return float_max(vec3_greatest(gap) / 2, float_max(a->concavity, b->concavity));
}

static float height_over_hull(const hull *h, vec3 point) {
    float most = 0;
    for (uint32_t i = 0; i < h->face_count; ++i)
        most = float_max(most, height_over(h->planes[i], point));
    return most;
}

// The merged hull would hold the middle of any chord from one piece to the other.
static void try_chords(decomposer *d, const hull *a, const hull *b, merge_cost *cost) {
    enum { CHORDS = 32 };
    wrap both = {.concavity = cost->concavity};
    for (uint32_t i = 0; i < CHORDS; ++i) {
        const uint32_t to = (uint32_t)(solid_random(&d->solid) * (float)b->vertex_count);
        const vec3 middle = vec3_lerp(a->vertices[i * a->vertex_count / CHORDS],
                                      b->vertices[to % b->vertex_count], 0.5f);
        const float beyond = float_min(height_over_hull(a, middle), height_over_hull(b, middle));
        if (beyond > 0) wrap_probe(d, &both, middle);
        cost->swelling = float_max(cost->swelling, beyond / 2);
    }
    cost->concavity = both.concavity;
    cost->knowledge = MERGE_BY_CHORDS;
}

static cairn_result wrap_both(decomposer *d, const wrap *a, const wrap *b, wrap *out_wrap) {
    const uint32_t first = a->hull->vertex_count, count = first + b->hull->vertex_count;
    d->cloud.count = 0;
    if (!ARRAY_RESERVE(&d->allocator, &d->cloud, count)) return CAIRN_NO_MEMORY;
    memcpy(d->cloud.items, a->hull->vertices, first * sizeof(vec3));
    memcpy(d->cloud.items + first, b->hull->vertices, (count - first) * sizeof(vec3));
    d->cloud.count = count;
    return wrap_of_cloud(d, out_wrap);
}

static merge_cost *cost_of(const decomposer *d, uint32_t i, uint32_t j) {
    return &d->costs[uint_max(i, j) * d->pieces.count + uint_min(i, j)];
}

// A hull that swells into other pieces adds no concavity, but their mass would count twice. Among
// merges that are equally concave, too, that which swells least goes first.
static float rank_of(const merge_cost *cost) {
    return float_max(cost->concavity, cost->swelling) + cost->swelling / 32;
}

static double area_of_hull(const hull *h) {
    double doubled = 0;
    for (uint32_t e = 0; e < h->half_edge_count; ++e) {
        uint32_t corners[3];
        fan_triangle(h, e, corners);
        doubled += double3_length(area_normal_of(h->vertices, corners));
    }
    return doubled / 2;
}

static void find_partner(decomposer *d, uint32_t i) {
    piece *p = &d->pieces.items[i];
    p->partner = NONE;
    p->knows_partner = true;
    for (uint32_t j = 0; j < i && p->wrap.hull; ++j) {
        merge_cost *cost = cost_of(d, i, j);
        if (cost->knowledge == MERGE_GONE) continue;
        if (cost->knowledge == MERGE_UNKNOWN) {
            *cost = (merge_cost){floor_by_bounds(&p->wrap, &d->pieces.items[j].wrap), 0,
                                 MERGE_BY_BOUNDS};
        }
        if (p->partner == NONE || rank_of(cost) < rank_of(cost_of(d, i, p->partner)))
            p->partner = j;
    }
}

// The caller is taken to change the cost that it gets.
static merge_cost *take_cheapest(decomposer *d, uint32_t pair[2]) {
    merge_cost *cheapest = NULL;
    for (uint32_t i = 1; i < d->pieces.count; ++i) {
        const piece *p = &d->pieces.items[i];
        if (!p->knows_partner) find_partner(d, i);
        if (p->partner == NONE) continue;
        merge_cost *cost = cost_of(d, i, p->partner);
        if (cheapest && rank_of(cost) >= rank_of(cheapest)) continue;
        cheapest = cost;
        pair[0] = p->partner;
        pair[1] = i;
    }
    d->pieces.items[pair[1]].knows_partner = false;
    return cheapest;
}

static void replace_pair(decomposer *d, const uint32_t pair[2], wrap both) {
    piece_release(d, &d->pieces.items[pair[0]]);
    piece_release(d, &d->pieces.items[pair[1]]);
    d->pieces.items[pair[0]].wrap = both;
    --d->hull_count;
    for (uint32_t i = 0; i < d->pieces.count; ++i) {
        if (d->pieces.items[i].wrap.hull) cost_of(d, i, pair[0])->knowledge = MERGE_UNKNOWN;
        cost_of(d, i, pair[1])->knowledge = MERGE_GONE;
        d->pieces.items[i].knows_partner = false;
    }
}

cairn_result merge_pieces(decomposer *d) {
    uint32_t pair[2] = {0, 0};
    merge_cost *cost = take_cheapest(d, pair);
    if (!cost || (rank_of(cost) > d->tolerance && d->hull_count <= d->max_hulls)) {
        d->stage = STAGE_DONE;
        return CAIRN_OK;
    }
    const wrap *a = &d->pieces.items[pair[0]].wrap, *b = &d->pieces.items[pair[1]].wrap;
    if (cost->knowledge == MERGE_BY_BOUNDS) {
        try_chords(d, a->hull, b->hull, cost);
        return CAIRN_OK;
    }
    wrap both;
    const cairn_result result = wrap_both(d, a, b, &both);
    if (result == CAIRN_DEGENERATE) cost->knowledge = MERGE_GONE; // Two specks, far apart.
    if (result != CAIRN_OK) return result == CAIRN_DEGENERATE ? CAIRN_OK : result;
    const double added = double_max(both.volume - a->volume - b->volume, 0);
    both.volume = a->volume + b->volume;
    both.concavity = cost->concavity;
    if (cost->knowledge == MERGE_MEASURED) {
        replace_pair(d, pair, both);
        return CAIRN_OK;
    }
    cost->swelling = float_max(cost->swelling, (float)(added / area_of_hull(both.hull)));
    const bool may_wait = cost->knowledge == MERGE_BY_CHORDS &&
                          cost->swelling > float_max(cost->concavity, d->tolerance);
    if (!may_wait) wrap_probe_surface(d, &both, a->hull);
    cost->concavity = both.concavity;
    cost->knowledge = may_wait ? MERGE_BY_VOLUME : MERGE_MEASURED;
    memory_release(&d->allocator, both.hull);
    return CAIRN_OK;
}
