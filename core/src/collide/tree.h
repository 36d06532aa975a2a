// Dynamic trees of boxes: their nodes and their upkeep.
//
// Several trees share one pool of nodes, and a tree is just the index of its root. The leaf of an
// id is always node 2 id + 1, and branches take the even nodes. Between calls every branch contains
// its children, marks included, so a tree can be searched at any time.
#pragma once

#include "collide/tree_box.h"

/// The root of an empty tree, and the parent of a root. It is a real node, with an empty box.
enum { NO_NODE = 0 };

typedef struct {
    tree_box box;
    /// A leaf has itself and NO_NODE, so that a walk can open it like a branch.
    uint32_t children[2];
    uint32_t parent; ///< Of a free branch, the next free one.
    uint32_t height; ///< 0 for a leaf.
} tree_node;

/// All zeros is an empty one.
typedef struct {
    ARRAY(tree_node) nodes;
    index_array marked_ids; ///< Each once. One that has been removed stays until marks are cleared.
    uint32_t free_branch;
} tree_pool;

static inline uint32_t tree_leaf_of(uint32_t id) { return 2 * id + 1; }
static inline uint32_t tree_id_of(uint32_t leaf) { return leaf / 2; }
static inline bool tree_is_leaf(uint32_t node) { return node & 1; }

void tree_destroy(tree_pool *pool, const cairn_allocator *allocator);

/// Makes room for all ids below `id_limit`. False when there is no memory.
bool tree_reserve(tree_pool *pool, const cairn_allocator *allocator, uint32_t id_limit);

/// Adds a marked leaf where it adds little surface area. The box must be free of NaN.
void tree_insert(tree_pool *pool, uint32_t *root, uint32_t id, aabb box);
void tree_remove(tree_pool *pool, uint32_t *root, uint32_t id);

/// Gives a leaf a new, marked box where it is. Its ancestors only grow, until tree_refit().
void tree_move(tree_pool *pool, uint32_t id, aabb box);

/// Tightens the marked branches of a tree and improves them by rotation. Lists them, and perhaps a
/// few that have lost their marks, and returns how many it listed. `out_branches` has room for as
/// many as there are ids.
uint32_t tree_refit(tree_pool *pool, uint32_t root, uint32_t *out_branches);

/// Unmarks every leaf of the pool, and the branches that refitting all of its trees listed.
void tree_clear_marks(tree_pool *pool, const index_array *branches);
