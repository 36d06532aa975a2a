#include "collide/tree_query.h"

/// Deferred nodes that one call holds. A walk that needs more goes on in a nested call.
enum { STACK_SIZE = 32 };

/// Distances are stretched by this, so that rounding cannot lose a grazing ray or a tie
/// (Ize 2013, "Robust BVH Ray Traversal").
#define STRETCH (1 + 4 * FLT_EPSILON)

typedef struct {
    const tree_node *nodes;
    wide low, high, inverse_direction;
    bool is_moving;
    float max_distance;
    proxy_visitor visit;
    void *context;
} path_walk;

typedef struct {
    uint32_t node;
    float entry;
} path_stop;

FORCE_INLINE float reach_of(float max_distance) {
    return float_min(max_distance * STRETCH, FLT_MAX);
}

/// How far off two nodes are, in the first two lanes: infinity for one that the path misses.
FORCE_INLINE wide enter_both(const path_walk *walk, const uint32_t both[2]) {
    const tree_box a = walk->nodes[both[0]].box, b = walk->nodes[both[1]].box;
    const wide zero = wide_zero();
    wide low_a = wide_sub(a.low, walk->high), high_a = wide_sub(a.high, walk->low);
    wide low_b = wide_sub(b.low, walk->high), high_b = wide_sub(b.high, walk->low);
    if (!walk->is_moving) {
        const wide gaps_a = wide_max(wide_max(low_a, wide_negate(high_a)), zero);
        const wide gaps_b = wide_max(wide_max(low_b, wide_negate(high_b)), zero);
        return wide3_length(wide3_of(wide_transpose(gaps_a, gaps_b, zero, zero)));
    }
    low_a = wide_mul(low_a, walk->inverse_direction);
    high_a = wide_mul(high_a, walk->inverse_direction);
    low_b = wide_mul(low_b, walk->inverse_direction);
    high_b = wide_mul(high_b, walk->inverse_direction);
    const wide4 lows = wide_transpose(low_a, low_b, high_a, high_b);
    // Each axis now has both faces of both boxes, and a swap of halves sets face against face.
    const wide3 highs = {WIDE_SHUFFLE(lows.x, lows.x, 2, 3, 0, 1),
                         WIDE_SHUFFLE(lows.y, lows.y, 2, 3, 0, 1),
                         WIDE_SHUFFLE(lows.z, lows.z, 2, 3, 0, 1)};
    const wide entry = wide_max(wide_max(wide_min(lows.x, highs.x), wide_min(lows.y, highs.y)),
                                wide_max(wide_min(lows.z, highs.z), zero));
    const wide exit = wide_min(wide_min(wide_max(lows.x, highs.x), wide_max(lows.y, highs.y)),
                               wide_max(lows.z, highs.z));
    const wide misses = wide_less(wide_scale(exit, STRETCH), entry);
    return wide_max(entry, wide_and(misses, wide_splat(INFINITY)));
}

static void walk_path(path_walk *walk, const uint32_t *both) {
    path_stop stack[STACK_SIZE];
    uint32_t count = 0;
    float reach = reach_of(walk->max_distance);
    for (;;) {
        const wide entries = enter_both(walk, both);
        const float left = wide_lane(entries, 0), right = wide_lane(entries, 1);
        const unsigned nearer = right < left;
        path_stop stop = {both[nearer], float_min(left, right)};
        const path_stop later = {both[1 - nearer], float_max(left, right)};
        if (later.entry <= reach) stack[count++] = later;

        while (stop.entry > reach || tree_is_leaf(stop.node) || count == STACK_SIZE) {
            if (stop.entry <= reach) {
                if (tree_is_leaf(stop.node)) {
                    walk->max_distance =
                        walk->visit(walk->context, tree_id_of(stop.node), walk->max_distance);
                } else {
                    walk_path(walk, walk->nodes[stop.node].children);
                }
                reach = reach_of(walk->max_distance);
            }
            if (count == 0) return;
            stop = stack[--count];
        }
        both = walk->nodes[stop.node].children;
    }
}

void tree_visit(const tree_pool *pool, const uint32_t roots[2], const box_path *path,
                float max_distance, proxy_visitor visit, void *context) {
    const aabb box = box_path_padded(path, 0);
    path_walk walk = {.nodes = pool->nodes.items,
                      .low = row_from(box.min, 0),
                      .high = row_from(box.max, 0),
                      .inverse_direction = row_from(box_path_inverse(path), 0),
                      .is_moving = !vec3_is_zero(path->direction),
                      .max_distance = max_distance,
                      .visit = visit,
                      .context = context};
    if (roots[0] != NO_NODE && roots[1] != NO_NODE) {
        walk_path(&walk, roots);
        return;
    }
    const uint32_t root = roots[roots[0] == NO_NODE];
    if (root == NO_NODE) return;
    if (!tree_is_leaf(root)) {
        walk_path(&walk, walk.nodes[root].children);
    } else if (wide_lane(enter_both(&walk, (uint32_t[]){root, root}), 0) <=
               reach_of(max_distance)) {
        visit(context, tree_id_of(root), max_distance);
    }
}

/// `start` is known to overlap the box.
static bool walk_box(const tree_node *nodes, uint32_t start, const tree_box *box,
                     const cairn_allocator *allocator, index_array *out_ids) {
    uint32_t stack[STACK_SIZE], count = 0;
    stack[count++] = start;
    while (count > 0) {
        const uint32_t node = stack[--count];
        if (tree_is_leaf(node)) {
            if (!ARRAY_PUSH(allocator, out_ids, tree_id_of(node))) return false;
        } else if (count + 2 > STACK_SIZE) {
            if (!walk_box(nodes, node, box, allocator, out_ids)) return false;
        } else {
            for (int side = 0; side < 2; ++side) {
                const uint32_t child = nodes[node].children[side];
                stack[count] = child;
                count += tree_box_overlaps(nodes[child].box, *box);
            }
        }
    }
    return true;
}

bool tree_query(const tree_pool *pool, uint32_t root, aabb box, const cairn_allocator *allocator,
                index_array *out_ids) {
    const tree_box marked = tree_box_marked(box);
    if (root == NO_NODE || !tree_box_overlaps(pool->nodes.items[root].box, marked)) return true;
    return walk_box(pool->nodes.items, root, &marked, allocator, out_ids);
}
