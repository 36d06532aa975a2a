// The boxes of a tree, as two rows of lanes.
//
// The fourth lane is a fourth axis, which says whether the box is marked as moved: a marked box
// spans [-1, 1] on it, and an unmarked one the reversed span [1, -1]. So a union is marked when
// either part is, and two boxes overlap on all four axes only when at least one is marked.
#pragma once

#include "math/aabb.h"
#include "math/wide3.h"

typedef struct {
    wide low, high;
} tree_box;

FORCE_INLINE tree_box tree_box_marked(aabb box) {
    return (tree_box){row_from(box.min, -1), row_from(box.max, 1)};
}

/// Overlaps nothing, not even an infinite box.
FORCE_INLINE tree_box tree_box_empty(void) {
    return (tree_box){wide_splat(FLT_MAX), wide_splat(-FLT_MAX)};
}

FORCE_INLINE bool tree_box_is_marked(const tree_box *box) { return wide_bits(box->low) >> 3; }

FORCE_INLINE void tree_box_unmark(tree_box *box) {
    box->low = wide_max(box->low, wide_set(-INFINITY, -INFINITY, -INFINITY, 1));
    box->high = wide_min(box->high, wide_set(INFINITY, INFINITY, INFINITY, -1));
}

FORCE_INLINE tree_box tree_box_union(tree_box a, tree_box b) {
    return (tree_box){wide_min(a.low, b.low), wide_max(a.high, b.high)};
}

/// A mask of the axes on which the boxes overlap.
FORCE_INLINE wide tree_box_shared_axes(tree_box a, tree_box b) {
    return wide_and(wide_less_equal(a.low, b.high), wide_less_equal(b.low, a.high));
}

/// Touching counts. False when neither is marked.
FORCE_INLINE bool tree_box_overlaps(tree_box a, tree_box b) {
    return wide_all(tree_box_shared_axes(a, b));
}

/// Bit 2 i + j says whether a[i] overlaps b[j].
FORCE_INLINE unsigned tree_box_overlap_bits(tree_box a0, tree_box a1, tree_box b0, tree_box b1) {
    const wide m0 = tree_box_shared_axes(a0, b0), m1 = tree_box_shared_axes(a0, b1);
    const wide m2 = tree_box_shared_axes(a1, b0), m3 = tree_box_shared_axes(a1, b1);
    const wide even = wide_and(wide_zip_low(m0, m2), wide_zip_high(m0, m2));
    const wide odd = wide_and(wide_zip_low(m1, m3), wide_zip_high(m1, m3));
    return wide_bits(wide_and(wide_zip_low(even, odd), wide_zip_high(even, odd)));
}

/// False when only the inner one is marked.
FORCE_INLINE bool tree_box_contains(tree_box outer, tree_box inner) {
    return wide_all(
        wide_and(wide_less_equal(outer.low, inner.low), wide_less_equal(inner.high, outer.high)));
}

/// Half the surface areas of four boxes, in m².
FORCE_INLINE wide tree_box_areas(tree_box a, tree_box b, tree_box c, tree_box d) {
    const wide4 size = wide_transpose(wide_sub(a.high, a.low), wide_sub(b.high, b.low),
                                      wide_sub(c.high, c.low), wide_sub(d.high, d.low));
    return wide_add_mul(wide_mul(size.x, size.y), wide_add(size.x, size.y), size.z);
}
