// Insertion follows the surface-area heuristic as in Catto 2019, "Dynamic Bounding Volume
// Hierarchies". Refitting with rotations follows Kopta et al. 2012, "Fast, Effective BVH Updates
// for Animated Scenes".
#include "collide/tree.h"

/// How much taller than its sibling a subtree may be before height counts for more than area.
/// Area alone would string nested boxes into a list.
enum { MOST_IMBALANCE = 8 };

void tree_destroy(tree_pool *pool, const cairn_allocator *allocator) {
    ARRAY_RELEASE(allocator, &pool->nodes);
    ARRAY_RELEASE(allocator, &pool->marked_ids);
    pool->free_branch = NO_NODE;
}

bool tree_reserve(tree_pool *pool, const cairn_allocator *allocator, uint32_t id_limit) {
    if (id_limit > UINT32_MAX / 4) return false;
    const uint32_t wanted = 2 * id_limit;
    if (!ARRAY_RESERVE(allocator, &pool->marked_ids, id_limit)) return false;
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

/// Makes the rotation that saves most area, if there is one. Only the lifted node's parent changes
/// its box: to the union of its other child and its sibling. With `only_marked`, that parent must
/// be marked, so that no branch gains a mark.
FORCE_INLINE void improve(tree_node *nodes, uint32_t branch, bool only_marked) {
    const uint32_t *children = nodes[branch].children;
    const tree_node *left = &nodes[children[0]], *right = &nodes[children[1]];
    const wide before = tree_box_areas(left->box, left->box, right->box, right->box);
    const wide after = tree_box_areas(tree_box_union(nodes[left->children[1]].box, right->box),
                                      tree_box_union(nodes[left->children[0]].box, right->box),
                                      tree_box_union(nodes[right->children[1]].box, left->box),
                                      tree_box_union(nodes[right->children[0]].box, left->box));
    unsigned choices = wide_bits(wide_less(after, before));
    choices &= 0x3 * !tree_is_leaf(children[0]) | 0xC * !tree_is_leaf(children[1]);
    if (only_marked) choices &= wide_bits(WIDE_SHUFFLE(left->box.low, right->box.low, 3, 3, 3, 3));
    if (choices == 0) return;

    float savings[LANES];
    wide_store(savings, wide_sub(before, after));
    unsigned best = first_lane(choices);
    for (unsigned i = best + 1; i < LANES; ++i) {
        if ((choices >> i & 1) && savings[i] > savings[best]) best = i;
    }
    if (rotation_keeps_balance(nodes, branch, best)) rotate(nodes, branch, best);
}

/// Lifts the tallest grandchild if one child is much too short, and says whether it did.
static bool balance(tree_node *nodes, uint32_t branch) {
    const uint32_t *children = nodes[branch].children;
    if (are_balanced(nodes[children[0]].height, nodes[children[1]].height)) return false;
    const unsigned side = nodes[children[0]].height < nodes[children[1]].height;
    const uint32_t middle = children[side], *below = nodes[middle].children;
    rotate(nodes, branch, 2 * side + (nodes[below[0]].height < nodes[below[1]].height));
    // The short child has gone down one level, where it may still be too short.
    if (balance(nodes, middle)) fit(nodes, branch);
    return true;
}

static void fit_upwards(tree_node *nodes, uint32_t branch) {
    for (; branch != NO_NODE; branch = nodes[branch].parent) {
        fit(nodes, branch);
        if (!balance(nodes, branch)) improve(nodes, branch, false);
    }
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

FORCE_INLINE void mark_leaf(tree_pool *pool, uint32_t id, tree_box box) {
    tree_node *leaf = &pool->nodes.items[tree_leaf_of(id)];
    if (!tree_box_is_marked(&leaf->box)) pool->marked_ids.items[pool->marked_ids.count++] = id;
    leaf->box = box;
}

void tree_insert(tree_pool *pool, uint32_t *root, uint32_t id, aabb box) {
    tree_node *nodes = pool->nodes.items;
    const uint32_t leaf = tree_leaf_of(id);
    mark_leaf(pool, id, tree_box_marked(box));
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
    mark_leaf(pool, id, moved);
    uint32_t node = nodes[tree_leaf_of(id)].parent;
    while (node != NO_NODE && !tree_box_contains(nodes[node].box, moved)) {
        nodes[node].box = tree_box_union(nodes[node].box, moved);
        node = nodes[node].parent;
    }
}

FORCE_INLINE bool is_marked_branch(const tree_node *nodes, uint32_t node) {
    return (unsigned)tree_box_is_marked(&nodes[node].box) & !tree_is_leaf(node);
}

uint32_t tree_refit(tree_pool *pool, uint32_t root, uint32_t *out_branches) {
    tree_node *nodes = pool->nodes.items;
    if (!is_marked_branch(nodes, root)) return 0;
    uint32_t count = 0;
    out_branches[count++] = root;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t *children = nodes[out_branches[i]].children;
        const uint32_t left = children[0], right = children[1];
        const bool lists_left = is_marked_branch(nodes, left);
        const bool lists_right = is_marked_branch(nodes, right);
        out_branches[count] = left;
        out_branches[count + lists_left] = right;
        count += lists_left + lists_right;
    }
    // Parents were listed before their children.
    for (uint32_t i = count; i-- > 0;) {
        fit(nodes, out_branches[i]);
        improve(nodes, out_branches[i], true);
    }
    return count;
}

void tree_clear_marks(tree_pool *pool, const index_array *branches) {
    tree_node *nodes = pool->nodes.items;
    for (uint32_t i = 0; i < branches->count; ++i) tree_box_unmark(&nodes[branches->items[i]].box);
    for (uint32_t i = 0; i < pool->marked_ids.count; ++i) {
        tree_box_unmark(&nodes[tree_leaf_of(pool->marked_ids.items[i])].box);
    }
    pool->marked_ids.count = 0;
}
