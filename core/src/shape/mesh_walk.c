#include "shape/mesh_walk.h"

void mesh_walk_begin(mesh_walk *walk, const mesh *m, const box_path *path) {
    const float reach = float_max(-vec3_least(m->bounds.min), vec3_greatest(m->bounds.max));
    const aabb box = box_path_padded(path, 2 * reach);
    const wide3 inverse = wide3_splat(box_path_inverse(path));
    const wide zero = wide_zero();
    walk->mesh = m;
    walk->low = wide3_splat(box.min);
    walk->high = wide3_splat(box.max);
    walk->inverse_direction = inverse;
    walk->backward =
        (wide3){wide_less(inverse.x, zero), wide_less(inverse.y, zero), wide_less(inverse.z, zero)};
    walk->is_moving = !vec3_is_zero(path->direction);
    walk->waiting[0] = (waiting_child){0, 0};
    walk->waiting_count = 1;
}

FORCE_INLINE void clip_slab(wide at_min, wide at_max, wide backward, wide *entry, wide *exit) {
    *entry = wide_max(*entry, wide_select(backward, at_max, at_min));
    *exit = wide_min(*exit, wide_select(backward, at_min, at_max));
}

FORCE_INLINE wide gap_of(wide to_min, wide to_max) {
    return wide_max(wide_max(to_min, wide_negate(to_max)), wide_zero());
}

/// How far off each child is. Returns a bit for each that is within `limit`.
FORCE_INLINE unsigned enter_children(const mesh_walk *walk, const mesh_node *node, float limit,
                                     wide *out_entry) {
    const wide3 to_min = wide3_sub(node->min, walk->high), to_max = wide3_sub(node->max, walk->low);
    wide entry = wide_zero(), exit = wide_splat(limit);
    if (walk->is_moving) {
        const wide3 at_min = wide3_mul(to_min, walk->inverse_direction);
        const wide3 at_max = wide3_mul(to_max, walk->inverse_direction);
        clip_slab(at_min.x, at_max.x, walk->backward.x, &entry, &exit);
        clip_slab(at_min.y, at_max.y, walk->backward.y, &entry, &exit);
        clip_slab(at_min.z, at_max.z, walk->backward.z, &entry, &exit);
    } else {
        entry = wide3_length((wide3){gap_of(to_min.x, to_max.x), gap_of(to_min.y, to_max.y),
                                     gap_of(to_min.z, to_max.z)});
    }
    *out_entry = entry;
    return wide_bits(wide_less_equal(entry, exit));
}

uint32_t mesh_walk_next_leaf(mesh_walk *walk, float limit) {
    limit = float_min(limit, FLT_MAX); // A lane with no child is infinitely far off.
    for (uint32_t count = walk->waiting_count; count > 0;) {
        const waiting_child next = walk->waiting[--count];
        if (next.entry > limit) continue;
        if (child_is_leaf(next.child)) {
            walk->waiting_count = count;
            return next.child;
        }
        const mesh_node *node = &walk->mesh->nodes[child_node(next.child)];
        const uint32_t first = count;
        wide entry;
        for (unsigned hits = enter_children(walk, node, limit, &entry); hits; hits &= hits - 1) {
            const int lane = first_lane(hits);
            const waiting_child found = {node->children[lane], wide_lane(entry, lane)};
            uint32_t at = count++;
            for (; at > first && walk->waiting[at - 1].entry < found.entry; --at) {
                walk->waiting[at] = walk->waiting[at - 1];
            }
            walk->waiting[at] = found;
        }
    }
    walk->waiting_count = 0;
    return NONE;
}

unsigned mesh_walk_sift(const mesh_walk *walk, uint32_t leaf, float limit) {
    const uint32_t first = leaf_first(leaf), count = leaf_end(leaf) - first;
    wide lows[LANES], highs[LANES];
    for (uint32_t i = 0; i < LANES; ++i) {
        const uint32_t *corners = walk->mesh->triangles[first + uint_min(i, count - 1)].corners;
        const vec3 *vertices = walk->mesh->vertices;
        const wide a = row_from(vertices[corners[0]], 0), b = row_from(vertices[corners[1]], 0);
        const wide c = row_from(vertices[corners[2]], 0);
        lows[i] = wide_min(wide_min(a, b), c);
        highs[i] = wide_max(wide_max(a, b), c);
    }
    const mesh_node node = {.min = wide3_of(wide_transpose(lows[0], lows[1], lows[2], lows[3])),
                            .max =
                                wide3_of(wide_transpose(highs[0], highs[1], highs[2], highs[3]))};
    wide entry;
    return enter_children(walk, &node, limit, &entry) & ((1u << count) - 1);
}
