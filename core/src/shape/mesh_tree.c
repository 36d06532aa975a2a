// The tree is built from the top, by cutting the triangles' centres at the middle of their longest
// extent. That takes one pass a cut, and sets a detailed object apart from the ground around it.
#include "shape/mesh_tree.h"

/// From this depth, cuts halve the count instead, which reaches a leaf within MESH_MAX_DEPTH.
enum { MAX_SPATIAL_DEPTH = MESH_MAX_DEPTH - 15 };

typedef struct {
    float center[3];
    uint32_t triangle;
} item;

typedef struct {
    uint32_t first, count;
    aabb centers;
} range;

typedef struct {
    range range;
    uint32_t depth;
    uint32_t parent, lane;
} task;

typedef ARRAY(mesh_node) node_array;

static aabb triangle_bounds(const vec3 *vertices, const mesh_triangle *t) {
    const vec3 a = vertices[t->corners[0]], b = vertices[t->corners[1]];
    return aabb_include((aabb){vec3_min(a, b), vec3_max(a, b)}, vertices[t->corners[2]]);
}

static range range_of(const item *items, uint32_t first, uint32_t count) {
    wide low = wide_splat(FLT_MAX), high = wide_splat(-FLT_MAX);
    for (uint32_t i = first; i < first + count; ++i) {
        const wide center = wide_load(&items[i]); // The fourth lane is not used.
        low = wide_min(low, center);
        high = wide_max(high, center);
    }
    return (range){first, count, {row_vector(low), row_vector(high)}};
}

// Moves the items below the middle to the front, and counts them. It swaps every item, since a
// branch here would be mispredicted half the time.
static uint32_t partition(item *items, const range *r) {
    const vec3 half = aabb_half(r->centers);
    const int axis = half.x >= half.y && half.x >= half.z ? 0 : half.y >= half.z ? 1 : 2;
    const float middle = vec3_at(aabb_center(r->centers), axis);
    uint32_t below = r->first;
    for (uint32_t i = r->first; i < r->first + r->count; ++i) {
        const bool is_below = items[i].center[axis] < middle;
        const item moved = items[i];
        items[i] = items[below];
        items[below] = moved;
        below += is_below;
    }
    return below - r->first;
}

// Cuts the fullest part again and again, until there are four or all fit in leaves.
static uint32_t split(item *items, const task *t, range out_parts[LANES]) {
    out_parts[0] = t->range;
    uint32_t count = 1;
    for (; count < LANES; ++count) {
        range *fullest = out_parts;
        for (uint32_t i = 1; i < count; ++i) {
            if (out_parts[i].count > fullest->count) fullest = &out_parts[i];
        }
        if (fullest->count <= MESH_LEAF_SIZE) break;
        uint32_t cut = t->depth < MAX_SPATIAL_DEPTH ? partition(items, fullest) : 0;
        if (cut == 0 || cut == fullest->count) cut = fullest->count / 2;
        out_parts[count] = range_of(items, fullest->first + cut, fullest->count - cut);
        *fullest = range_of(items, fullest->first, cut);
    }
    return count;
}

// Links the nodes, each after its parent. A lane with no child is left at zero.
static bool link_nodes(const cairn_allocator *allocator, item *items, uint32_t count,
                       node_array *nodes) {
    task stack[MESH_STACK_SIZE];
    stack[0] = (task){range_of(items, 0, count), 0, NONE, 0};
    for (uint32_t waiting = 1; waiting > 0;) {
        const task t = stack[--waiting];
        const uint32_t index = nodes->count;
        range parts[LANES];
        mesh_node node = {0};
        for (uint32_t lane = split(items, &t, parts); lane-- > 0;) {
            if (parts[lane].count <= MESH_LEAF_SIZE) {
                node.children[lane] = parts[lane].first << 3 | (parts[lane].count - 1) << 1 | 1;
            } else {
                stack[waiting++] = (task){parts[lane], t.depth + 1, index, lane};
            }
        }
        if (!ARRAY_PUSH(allocator, nodes, node)) return false;
        if (t.parent != NONE) nodes->items[t.parent].children[t.lane] = index << 1;
    }
    return true;
}

static aabb node_bounds(const mesh_node *n) {
    return (aabb){{wide_least(n->min.x), wide_least(n->min.y), wide_least(n->min.z)},
                  {wide_greatest(n->max.x), wide_greatest(n->max.y), wide_greatest(n->max.z)}};
}

static aabb child_bounds(const mesh *m, const vec3 *vertices, uint32_t child) {
    aabb bounds = aabb_empty();
    if (child == 0) return bounds;
    if (!child_is_leaf(child)) return node_bounds(&m->nodes[child_node(child)]);
    for (uint32_t i = leaf_first(child); i < leaf_end(child); ++i) {
        bounds = aabb_union(bounds, triangle_bounds(vertices, &m->triangles[i]));
    }
    return bounds;
}

static void fit_boxes(mesh *m, const vec3 *vertices) {
    for (uint32_t i = m->node_count; i-- > 0;) {
        mesh_node *node = &m->nodes[i];
        aabb b[LANES];
        for (int lane = 0; lane < LANES; ++lane) {
            b[lane] = child_bounds(m, vertices, node->children[lane]);
            // A leaf is harmless should a query of infinite size reach it; the root would loop.
            if (node->children[lane] == 0) node->children[lane] = 1;
        }
        node->min = wide3_set(b[0].min, b[1].min, b[2].min, b[3].min);
        node->max = wide3_set(b[0].max, b[1].max, b[2].max, b[3].max);
    }
    m->bounds = node_bounds(&m->nodes[0]);
}

// Gives the mesh its nodes and its sorted triangles, each in a block of just their size.
static bool store_tree(const cairn_allocator *allocator, const item *items, const node_array *nodes,
                       mesh *m) {
    m->nodes = memory_allocate(allocator, nodes->count, sizeof *m->nodes);
    if (!m->nodes) return false;
    m->node_count = nodes->count;
    for (uint32_t i = 0; i < nodes->count; ++i) m->nodes[i] = nodes->items[i];

    mesh_triangle *sorted = memory_allocate(allocator, m->triangle_count, sizeof *sorted);
    if (!sorted) return false;
    for (uint32_t i = 0; i < m->triangle_count; ++i) sorted[i] = m->triangles[items[i].triangle];
    memory_release(allocator, m->triangles);
    m->triangles = sorted;
    return true;
}

bool mesh_build_tree(const cairn_allocator *allocator, const vec3 *vertices, mesh *m) {
    item *items = memory_allocate(allocator, m->triangle_count, sizeof *items);
    if (!items) return false;
    for (uint32_t i = 0; i < m->triangle_count; ++i) {
        const vec3 center = aabb_center(triangle_bounds(vertices, &m->triangles[i]));
        items[i] = (item){{center.x, center.y, center.z}, i};
    }
    node_array nodes = {0};
    const bool built = link_nodes(allocator, items, m->triangle_count, &nodes) &&
                       store_tree(allocator, items, &nodes, m);
    if (built) fit_boxes(m, vertices);
    ARRAY_RELEASE(allocator, &nodes);
    memory_release(allocator, items);
    return built;
}
