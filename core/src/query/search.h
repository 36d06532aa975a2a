// What every query of a world does: it filters colliders, and keeps the best hits in order.
#pragma once

#include "world/world.h"

typedef struct {
    const cairn_world *world;
    const cairn_query_filter *filter; ///< Or NULL.
    uint32_t own_body;                ///< Left out, or NONE.
    float limit;                      ///< m, the farthest that a hit can be and still matter.
    bool may_repeat;                  ///< Whether a child may be offered twice.
    cairn_hit_list *hits;             ///< A heap with the worst on top, until search_finish().
} search;

/// With `is_whole` it finds out whether there are more hits than fit, which takes longer.
static inline search search_begin(const cairn_world *world, const cairn_query_filter *filter,
                                  float max_distance, cairn_hit_list *hits, bool is_whole) {
    hits->count = 0;
    hits->has_more = !is_whole;
    return (search){world, filter, NONE, max_distance, false, hits};
}

/// Keeps the hit if it is among the best. Its body and child are taken from `c`.
void search_offer(search *s, const collider *c, cairn_hit hit);

/// Sorts the hits. If there are none, but there is room, the first place is cleared.
void search_finish(search *s);

/// A filter that is not NULL.
bool filter_admits(const cairn_query_filter *filter, const cairn_world *world, const collider *c);

static inline bool search_admits(const search *s, const collider *c) {
    if (c->body == s->own_body) return false;
    return s->filter ? filter_admits(s->filter, s->world, c) : !c->surface.sensor;
}

/// A distance from zero to infinity.
static inline cairn_result check_reach(float distance) {
    return isnan(distance) ? CAIRN_NOT_FINITE : distance < 0 ? CAIRN_OUT_OF_RANGE : CAIRN_OK;
}

/// Makes a unit vector of one of any length but zero.
static inline cairn_result check_direction(vec3 *direction) {
    if (!vec3_is_finite(*direction)) return CAIRN_NOT_FINITE;
    const float longest = vec3_greatest(vec3_abs(*direction));
    if (longest < FLT_MIN) return CAIRN_OUT_OF_RANGE;
    *direction = vec3_normalize_or(vec3_scale(*direction, 1 / longest), vec3_zero());
    return CAIRN_OK;
}
