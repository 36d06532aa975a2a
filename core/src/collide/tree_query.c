#include "collide/tree_query.h"

/// Deferred nodes that one call holds. A walk that needs more goes on in a nested call.
enum { STACK_SIZE = 32 };

typedef struct {
    wide origin, inverse_direction, is_backwards;
    float max_distance;
    proxy_visitor visit;
    void *context;
} ray_walk;

typedef struct {
    uint32_t node;
    float entry;
} ray_stop;

/// Where the ray enters a node's box, or infinity if it misses. A ray that lies in a face gives
/// 0 × ∞ on that axis, and the order of the operands of min and max drops the NaN. The exit is
/// stretched so that rounding cannot lose a grazing ray (Ize 2013, "Robust BVH Ray Traversal").
FORCE_INLINE ray_stop enter(const ray_walk *ray, const tree_node *nodes, uint32_t node) {
    const tree_box box = nodes[node].box;
    const wide front = wide_select(ray->is_backwards, box.high, box.low);
    const wide back = wide_select(ray->is_backwards, box.low, box.high);
    const wide entries = wide_mul(wide_sub(front, ray->origin), ray->inverse_direction);
    const wide exits = wide_scale(wide_mul(wide_sub(back, ray->origin), ray->inverse_direction),
                                  1 + 4 * FLT_EPSILON);
    const wide entry =
        wide_spread_max(wide_max(wide_zero(), WIDE_SHUFFLE(entries, entries, 0, 1, 2, 2)));
    const bool misses = wide_any(wide_less(WIDE_SHUFFLE(exits, exits, 0, 1, 2, 2), entry));
    return (ray_stop){node, misses ? INFINITY : wide_lane(entry, 0)};
}

FORCE_INLINE bool is_in_reach(const ray_walk *ray, ray_stop stop) {
    return stop.entry <= float_min(ray->max_distance * (1 + 4 * FLT_EPSILON), FLT_MAX);
}

static void walk_ray(ray_walk *ray, const tree_node *nodes, ray_stop start) {
    ray_stop stack[STACK_SIZE];
    uint32_t count = 0;
    stack[count++] = start;
    while (count > 0) {
        ray_stop stop = stack[--count];
        while (is_in_reach(ray, stop)) {
            if (tree_is_leaf(stop.node)) {
                ray->max_distance =
                    ray->visit(ray->context, tree_id_of(stop.node), ray->max_distance);
                break;
            }
            if (count == STACK_SIZE) {
                walk_ray(ray, nodes, stop);
                break;
            }
            const ray_stop left = enter(ray, nodes, nodes[stop.node].children[0]);
            const ray_stop right = enter(ray, nodes, nodes[stop.node].children[1]);
            const ray_stop later = right.entry < left.entry ? left : right;
            stop = right.entry < left.entry ? right : left;
            if (is_in_reach(ray, later)) stack[count++] = later;
        }
    }
}

float tree_raycast(const tree_pool *pool, uint32_t root, vec3 origin, vec3 direction,
                   float max_distance, proxy_visitor visit, void *context) {
    if (root == NO_NODE) return max_distance;
    const wide inverse = wide_inverse(row_from(direction, 1));
    ray_walk ray = {.origin = row_from(origin, 0),
                    .inverse_direction = inverse,
                    .is_backwards = wide_less(inverse, wide_zero()),
                    .max_distance = max_distance,
                    .visit = visit,
                    .context = context};
    walk_ray(&ray, pool->nodes.items, enter(&ray, pool->nodes.items, root));
    return ray.max_distance;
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
