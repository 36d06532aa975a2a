// What the broad phase knows of one id, whichever way it searches.
#pragma once

#include "collide/tree_box.h"

typedef struct {
    tree_box searched_box; ///< As it was at the last search. Empty for a new or forgetful proxy.
    aabb box;              ///< Empty when the id is not in use.
    uint32_t move_count;
    bool is_static;
} proxy;

static inline bool proxy_is_in_use(const proxy *p) { return p->box.min.x <= p->box.max.x; }

/// Whether the last search knew the two as a pair.
FORCE_INLINE bool proxies_overlapped(const proxy *a, const proxy *b) {
    return tree_box_overlaps(a->searched_box, b->searched_box);
}
