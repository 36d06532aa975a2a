#include "query/search.h"

cairn_query_filter cairn_query_filter_default(void) {
    return (cairn_query_filter){.group = UINT32_MAX, .mask = UINT32_MAX, .body_types = UINT32_MAX};
}

bool filter_admits(const cairn_query_filter *filter, const cairn_world *world, const collider *c) {
    const body *b = &world->bodies.items[c->body];
    if (c->surface.sensor && !filter->sensors) return false;
    if (filter->group != UINT32_MAX && !(filter->group & c->surface.filter.mask)) return false;
    if (filter->mask != UINT32_MAX && !(filter->mask & c->surface.filter.group)) return false;
    if (!(filter->body_types >> b->type & 1)) return false;
    for (uint32_t i = 0; i < filter->excluded_count; ++i) {
        const cairn_body_id id = filter->excluded[i];
        if (id.index == c->body && id.generation == b->generation) return false;
    }
    return !filter->accept ||
           filter->accept(filter->context, (cairn_body_id){c->body, b->generation}, c->child);
}

/// The order is total, so that it owes nothing to the order of a walk. Only two pieces of one
/// child come as far as their normals and points.
static bool comes_before(const cairn_hit *a, const cairn_hit *b) {
    if (a->distance != b->distance) return a->distance < b->distance;
    if (a->body.index != b->body.index) return a->body.index < b->body.index;
    if (a->child != b->child) return a->child < b->child;
    const double differences[] = {a->normal.x - b->normal.x, a->normal.y - b->normal.y,
                                  a->normal.z - b->normal.z, a->point.x - b->point.x,
                                  a->point.y - b->point.y,   a->point.z - b->point.z};
    for (int i = 0; i < 6; ++i) {
        if (differences[i] != 0) return differences[i] < 0;
    }
    return false;
}

/// Puts a hit in the place of a worse one.
static void sift_down(cairn_hit *heap, uint32_t count, uint32_t at, const cairn_hit *hit) {
    for (uint32_t below; (below = 2 * at + 1) < count; at = below) {
        below += below + 1 < count && comes_before(&heap[below], &heap[below + 1]);
        if (!comes_before(hit, &heap[below])) break;
        heap[at] = heap[below];
    }
    heap[at] = *hit;
}

static void sift_up(cairn_hit *heap, uint32_t at, const cairn_hit *hit) {
    for (; at > 0 && comes_before(&heap[(at - 1) / 2], hit); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = *hit;
}

/// The place of the hit that the collider's child already has, or NONE.
static uint32_t place_of_child(search *s, const collider *c) {
    // The pieces of a child are neighbours, so of any two at least one is followed by another.
    s->may_repeat |= c->next != NONE && s->world->colliders.items[c->next].child == c->child;
    for (uint32_t i = 0; s->may_repeat && i < s->hits->count; ++i) {
        const cairn_hit *hit = &s->hits->items[i];
        if (hit->body.index == c->body && hit->child == c->child) return i;
    }
    return NONE;
}

void search_offer(search *s, const collider *c, cairn_hit hit) {
    if (hit.distance > s->limit) return;
    cairn_hit_list *hits = s->hits;
    hit.body = (cairn_body_id){c->body, s->world->bodies.items[c->body].generation};
    hit.child = c->child;
    uint32_t place = place_of_child(s, c);
    if (place == NONE && hits->count < hits->capacity) {
        sift_up(hits->items, hits->count++, &hit);
    } else {
        hits->has_more |= place == NONE;
        if (hits->capacity == 0) return;
        if (place == NONE) place = 0;
        if (comes_before(&hit, &hits->items[place])) {
            sift_down(hits->items, hits->count, place, &hit);
        }
    }
    if (hits->has_more && hits->count == hits->capacity) s->limit = hits->items[0].distance;
}

void search_finish(search *s) {
    cairn_hit *heap = s->hits->items;
    if (s->hits->count == 0 && s->hits->capacity > 0) heap[0] = (cairn_hit){0};
    for (uint32_t count = s->hits->count; count-- > 1;) {
        const cairn_hit last = heap[count];
        heap[count] = heap[0];
        sift_down(heap, count, 0, &last);
    }
}
