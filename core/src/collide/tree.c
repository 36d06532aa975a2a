// Insertion follows the surface-area heuristic as in Catto 2019, "Dynamic Bounding Volume
// Hierarchies". Refitting with rotations follows Kopta et al. 2012, "Fast, Effective BVH Updates
// for Animated Scenes".
#include "collide/tree.h"

/// How much taller than its sibling a subtree may be before height counts for more than area.
/// Area alone would string nested boxes into a list.
enum { MOST_IMBALANCE = 8 };

bool tree_reserve(tree_pool *pool, const cairn_allocator *allocator, uint32_t id_limit) {
    if (id_limit > UINT32_MAX / 4) return false;
    const uint32_t wanted = 2 * id_limit;
    if (!ARRAY_RESERVE(allocator, &pool->nodes, wanted)) return false;
    // n leaves need at most n - 1 branches, which leaves one even node over to be NO_NODE.
    while (pool->nodes.count < wanted) {
        const uint32_t branch = pool->nodes.count++, leaf = pool->nodes.count++;
        pool->nodes.items[branch] = (tree_node){tree_box_empty(), .parent = pool->free_branch};
        pool->nodes.items[leaf] = (tree_node){tree_box_empty(), .children = {leaf, NO_NODE}};
        pool->free_branch = branch;
    }
    return true;
}

FORCE_INLINE void fit(tree_node *nodes, uint32_t branch) {
    const tree_node *left = &nodes[nodes[branch].children[0]];
    const tree_node *right = &nodes[nodes[branch].children[1]];
    nodes[branch].box = tree_box_union(left->box, right->box);
    nodes[branch].height = 1 + uint_max(left->height, right->height);
}

FORCE_INLINE void attach(tree_node *nodes, uint32_t branch, unsigned side, uint32_t child) {
    nodes[branch].children[side] = child;
    nodes[child].parent = branch;
}

/// Lifts a grandchild, numbered 0 to 3 from the left, into the place of its parent's sibling.
static void rotate(tree_node *nodes, uint32_t branch, unsigned grandchild) {
    const unsigned side = grandchild / 2;
    const uint32_t middle = nodes[branch].children[side];
    const uint32_t lifted = nodes[middle].children[grandchild % 2];
    attach(nodes, middle, grandchild % 2, nodes[branch].children[1 - side]);
    attach(nodes, branch, 1 - side, lifted);
    fit(nodes, middle);
    fit(nodes, branch);
}

static bool are_balanced(uint32_t height_a, uint32_t height_b) {
    return height_a <= height_b + MOST_IMBALANCE && height_b <= height_a + MOST_IMBALANCE;
}

static bool rotation_keeps_balance(const tree_node *nodes, uint32_t branch, unsigned grandchild) {
    const tree_node *middle = &nodes[nodes[branch].children[grandchild / 2]];
    const uint32_t lowered = nodes[nodes[branch].children[1 - grandchild / 2]].height;
    const uint32_t lifted = nodes[middle->children[grandchild % 2]].height;
    const uint32_t kept = nodes[middle->children[1 - grandchild % 2]].height;
    return are_balanced(lowered, kept) && are_balanced(lifted, 1 + uint_max(lowered, kept));
}

/// The area that each rotation would save. Only the lifted node's parent changes its box: to the
/// union of its other child and its sibling. Rotations that save nothing, or do not exist, get 0.
FORCE_INLINE wide rotation_savings(const tree_node *nodes, const tree_node *left,
                                   const tree_node *right) {
    const wide before = tree_box_areas(left->box, left->box, right->box, right->box);
    const wide after = tree_box_areas(tree_box_union(nodes[left->children[1]].box, right->box),
                                      tree_box_union(nodes[left->children[0]].box, right->box),
                                      tree_box_union(nodes[right->children[1]].box, left->box),
                                      tree_box_union(nodes[right->children[0]].box, left->box));
    const float left_height = (float)left->height, right_height = (float)right->height;
    const wide heights = wide_set(left_height, left_height, right_height, right_height);
    const wide saves = wide_and(wide_less(after, before), wide_less(wide_zero(), heights));
    return wide_and(wide_sub(before, after), saves);
}

FORCE_INLINE void fit_and_improve(tree_node *nodes, uint32_t branch) {
    fit(nodes, branch);
    if (nodes[branch].height < 2) return;
    const tree_node *left = &nodes[nodes[branch].children[0]];
    const tree_node *right = &nodes[nodes[branch].children[1]];
    if (!are_balanced(left->height, right->height)) {
        const unsigned side = left->height < right->height;
        const uint32_t *below = (side ? right : left)->children;
        rotate(nodes, branch, 2 * side + (nodes[below[0]].height < nodes[below[1]].height));
        return;
    }
    const wide savings = rotation_savings(nodes, left, right);
    if (!wide_any(wide_less(wide_zero(), savings))) return;
    const unsigned best = first_lane(wide_bits(wide_equal(savings, wide_spread_max(savings))));
    if (rotation_keeps_balance(nodes, branch, best)) rotate(nodes, branch, best);
}

static void fit_upwards(tree_node *nodes, uint32_t branch) {
    for (; branch != NO_NODE; branch = nodes[branch].parent) fit_and_improve(nodes, branch);
}

/// Pairing the box with a node costs the area of their union, plus what every ancestor grows by.
/// This follows the child that grows less, for as long as a cheaper node could lie below.
static uint32_t choose_sibling(const tree_node *nodes, uint32_t root, tree_box box) {
    float areas[LANES];
    const tree_box top = nodes[root].box;
    wide_store(areas, tree_box_areas(box, top, tree_box_union(top, box), box));
    const float own_area = areas[0];
    float best_cost = areas[2], growth = areas[2] - areas[1];
    uint32_t best = root;

    for (uint32_t node = root; !tree_is_leaf(node) && growth + own_area <= best_cost;) {
        const uint32_t *children = nodes[node].children;
        const tree_node *left = &nodes[children[0]], *right = &nodes[children[1]];
        wide_store(areas, tree_box_areas(tree_box_union(left->box, box),
                                         tree_box_union(right->box, box), left->box, right->box));
        const float growths[2] = {areas[0] - areas[2], areas[1] - areas[3]};
        unsigned side = growths[1] < growths[0];
        if (growths[0] == growths[1]) {
            side = areas[0] == areas[1] ? right->height < left->height : areas[1] < areas[0];
        }
        const unsigned cheaper = areas[0] == areas[1] ? side : areas[1] < areas[0];
        // A tie goes to the deeper node, so that equal boxes fill the tree level by level.
        if (growth + areas[cheaper] <= best_cost) {
            best_cost = growth + areas[cheaper];
            best = children[cheaper];
        }
        growth += growths[side];
        node = children[side];
    }
    return best;
}

/// Hangs `fresh` where `old` hangs.
static void replace(tree_node *nodes, uint32_t *root, uint32_t old, uint32_t fresh) {
    const uint32_t parent = nodes[old].parent;
    if (parent == NO_NODE) {
        *root = fresh;
        nodes[fresh].parent = NO_NODE;
    } else {
        attach(nodes, parent, nodes[parent].children[1] == old, fresh);
    }
}

void tree_insert(tree_pool *pool, uint32_t *root, uint32_t id, aabb box) {
    tree_node *nodes = pool->nodes.items;
    const uint32_t leaf = tree_leaf_of(id);
    nodes[leaf].box = tree_box_marked(box);
    if (*root == NO_NODE) {
        nodes[leaf].parent = NO_NODE;
        *root = leaf;
        return;
    }
    const uint32_t sibling = choose_sibling(nodes, *root, nodes[leaf].box);
    const uint32_t branch = pool->free_branch;
    pool->free_branch = nodes[branch].parent;
    replace(nodes, root, sibling, branch);
    attach(nodes, branch, 0, sibling);
    attach(nodes, branch, 1, leaf);
    fit_upwards(nodes, branch);
}

void tree_remove(tree_pool *pool, uint32_t *root, uint32_t id) {
    tree_node *nodes = pool->nodes.items;
    const uint32_t leaf = tree_leaf_of(id), branch = nodes[leaf].parent;
    if (branch == NO_NODE) {
        *root = NO_NODE;
        return;
    }
    const uint32_t sibling = nodes[branch].children[nodes[branch].children[0] == leaf];
    replace(nodes, root, branch, sibling);
    nodes[branch].parent = pool->free_branch;
    pool->free_branch = branch;
    fit_upwards(nodes, nodes[sibling].parent);
}

void tree_move(tree_pool *pool, uint32_t id, aabb box) {
    tree_node *nodes = pool->nodes.items;
    const tree_box moved = tree_box_marked(box);
    nodes[tree_leaf_of(id)].box = moved;
    uint32_t node = nodes[tree_leaf_of(id)].parent;
    while (node != NO_NODE && !tree_box_contains(nodes[node].box, moved)) {
        nodes[node].box = tree_box_union(nodes[node].box, moved);
        node = nodes[node].parent;
    }
}

uint32_t tree_list_marked(const tree_pool *pool, uint32_t root, uint32_t *out_nodes) {
    const tree_node *nodes = pool->nodes.items;
    if (root == NO_NODE || !tree_box_is_marked(&nodes[root].box)) return 0;
    uint32_t count = 0;
    out_nodes[count++] = root;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t node = out_nodes[i];
        const uint32_t left = nodes[node].children[0], right = nodes[node].children[1];
        out_nodes[count] = left;
        count += (unsigned)tree_box_is_marked(&nodes[left].box) & (left != node);
        out_nodes[count] = right;
        count += tree_box_is_marked(&nodes[right].box);
    }
    return count;
}

void tree_refit(tree_pool *pool, const uint32_t *listed, uint32_t count) {
    for (uint32_t i = count; i-- > 0;) {
        if (!tree_is_leaf(listed[i])) fit_and_improve(pool->nodes.items, listed[i]);
    }
}
