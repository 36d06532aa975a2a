// The search for new pairs: a walk of tree against tree.
//
// Whether two boxes overlap is close to a coin toss, so a walk that branches on it spends its time
// on mispredictions. This one takes pairs of nodes from a work list in batches, gathers the answers
// for a whole batch in one word, and then visits only the bits that are set.
#include "collide/broad_phase.h"

#include <string.h>

/// Each pair of nodes gives four pairs of children, and a word has a bit for each of those.
enum { WORD_BITS = 64, BATCH = WORD_BITS / 4 };

/// Bit 4 k + 2 i + j is about child i of the first node of pair k, and child j of the second.
typedef struct {
    uint32_t a[2 * BATCH], b[2 * BATCH];
    uint64_t overlaps, are_leaves;
} opened_batch;

/// There must be one.
FORCE_INLINE unsigned lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned index = 0;
    while (!(bits >> index & 1)) ++index;
    return index;
#endif
}

FORCE_INLINE proxy_pair children_at(const opened_batch *batch, unsigned bit) {
    return (proxy_pair){batch->a[bit / 2], batch->b[bit / 4 * 2 + bit % 2]};
}

FORCE_INLINE void open_pairs(const tree_node *nodes, const proxy_pair *pairs, uint32_t count,
                             opened_batch *out) {
    uint64_t overlaps = 0, a_leaves = 0, b_leaves = 0;
    for (uint32_t k = count; k-- > 0;) {
        const uint32_t *a = nodes[pairs[k].a].children, *b = nodes[pairs[k].b].children;
        const uint32_t a0 = a[0], a1 = a[1], b0 = b[0], b1 = b[1];
        overlaps = overlaps << 4 | tree_box_overlap_bits(nodes[a0].box, nodes[a1].box,
                                                         nodes[b0].box, nodes[b1].box);
        a_leaves = a_leaves << 4 | (tree_is_leaf(a0) + 4u * tree_is_leaf(a1));
        b_leaves = b_leaves << 4 | (tree_is_leaf(b0) + 2u * tree_is_leaf(b1));
        memcpy(&out->a[2 * k], a, 2 * sizeof *a);
        memcpy(&out->b[2 * k], b, 2 * sizeof *b);
    }
    out->overlaps = overlaps;
    // The products copy each child's bit to the other pair that it is in.
    out->are_leaves = 0x3 * a_leaves & 0x5 * b_leaves;
}

/// Appends two overlapping leaves if they were apart at the last search. There must be room.
FORCE_INLINE void report_if_new(const proxy *proxies, proxy_pair leaves, pair_array *out_pairs) {
    const uint32_t a = tree_id_of(leaves.a), b = tree_id_of(leaves.b);
    if (tree_box_overlaps(proxies[a].searched_box, proxies[b].searched_box)) return;
    out_pairs->items[out_pairs->count++] = (proxy_pair){uint_min(a, b), uint_max(a, b)};
}

/// Follows the pairs on the work list down to their leaves.
static bool descend(broad_phase *phase, const cairn_allocator *allocator, pair_array *out_pairs) {
    const tree_node *nodes = phase->pool.nodes.items;
    const proxy *proxies = phase->proxies.items;
    pair_array *work = &phase->work;
    opened_batch batch;
    while (work->count > 0) {
        if (!ARRAY_RESERVE(allocator, work, (size_t)work->count + WORD_BITS) ||
            !ARRAY_RESERVE(allocator, out_pairs, (size_t)out_pairs->count + WORD_BITS)) {
            return false;
        }
        const uint32_t taken = uint_min(work->count, BATCH);
        proxy_pair *next = work->items + (work->count - taken);
        open_pairs(nodes, next, taken, &batch);
        for (uint64_t bits = batch.overlaps & ~batch.are_leaves; bits; bits &= bits - 1) {
            *next++ = children_at(&batch, lowest_bit(bits));
        }
        work->count = (uint32_t)(next - work->items);
        for (uint64_t bits = batch.overlaps & batch.are_leaves; bits; bits &= bits - 1) {
            report_if_new(proxies, children_at(&batch, lowest_bit(bits)), out_pairs);
        }
    }
    return true;
}

/// Two leaves of one tree part at exactly one branch, which is marked if either of them is. So the
/// walk starts from the two roots, and from the two children of each marked branch. They go on the
/// list untested: opening a pair tests all that matters, even when both are leaves.
static bool list_starts(broad_phase *phase, const cairn_allocator *allocator,
                        uint32_t moving_count) {
    phase->work.count = 0;
    if (!ARRAY_RESERVE(allocator, &phase->work, (size_t)moving_count + 1)) return false;
    proxy_pair *starts = phase->work.items;
    for (uint32_t i = 0; i < moving_count; ++i) {
        const uint32_t *children = phase->pool.nodes.items[phase->branches.items[i]].children;
        starts[i] = (proxy_pair){children[0], children[1]};
    }
    starts[moving_count] = (proxy_pair){phase->moving_root, phase->static_root};
    phase->work.count = moving_count + 1;
    return true;
}

static void remember_boxes(broad_phase *phase) {
    const tree_pool *pool = &phase->pool;
    for (uint32_t i = 0; i < pool->marked_ids.count; ++i) {
        const uint32_t id = pool->marked_ids.items[i];
        phase->proxies.items[id].searched_box = pool->nodes.items[tree_leaf_of(id)].box;
    }
}

bool broad_phase_search(broad_phase *phase, const cairn_allocator *allocator,
                        pair_array *out_pairs) {
    index_array *branches = &phase->branches;
    out_pairs->count = branches->count = 0;
    if (phase->pool.marked_ids.count == 0) return true;
    if (!ARRAY_RESERVE(allocator, branches, phase->proxies.count)) return false;

    const uint32_t moving_count = tree_refit(&phase->pool, phase->moving_root, branches->items);
    branches->count =
        moving_count + tree_refit(&phase->pool, phase->static_root, branches->items + moving_count);
    if (!list_starts(phase, allocator, moving_count) || !descend(phase, allocator, out_pairs) ||
        !ARRAY_RESERVE(allocator, &phase->work, out_pairs->count)) {
        out_pairs->count = 0;
        return false;
    }
    pairs_sort(out_pairs->items, phase->work.items, out_pairs->count, phase->proxies.count);
    remember_boxes(phase);
    tree_clear_marks(&phase->pool, branches);
    return true;
}
