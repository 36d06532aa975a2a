// Whether two boxes overlap is close to a coin toss, so a walk that branches on it spends its time
// on mispredictions. This one takes pairs of nodes from a work list in batches, gathers the answers
// for a whole batch in one word, and then visits only the bits that are set.
#include "collide/broad_phase.h"

#include <string.h>

/// Each pair of nodes gives four pairs of children, and a word has a bit for each of those.
enum { WORD_BITS = 64, BATCH = WORD_BITS / 4 };

/// A search is shared from this many starts on. Their costs differ widely, so each worker gets
/// several tasks.
enum { LEAST_STARTS_TO_SHARE = 128, TASKS_PER_WORKER = 4, STATIC_STARTS = 32 };

/// Bit 4 k + 2 i + j is about child i of the first node of pair k, and child j of the second.
typedef struct {
    uint32_t a[2 * BATCH], b[2 * BATCH];
    uint64_t overlaps, are_leaves;
} opened_batch;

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
    if (proxies_overlapped(&proxies[a], &proxies[b])) return;
    out_pairs->items[out_pairs->count++] = (proxy_pair){uint_min(a, b), uint_max(a, b)};
}

/// Follows the pairs on the work list down to their leaves, or until it holds `enough` of them.
static bool descend(const broad_phase *phase, pair_array *work, uint32_t enough,
                    const cairn_allocator *allocator, pair_array *out_pairs) {
    const tree_node *nodes = phase->pool.nodes.items;
    const proxy *proxies = phase->proxies.items;
    opened_batch batch;
    while (work->count > 0 && work->count < enough) {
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
static bool list_starts(broad_phase *phase, uint32_t moving_count, const cairn_allocator *allocator,
                        pair_array *out_pairs) {
    pair_array *starts = &phase->walk.starts;
    starts->count = 0;
    // The roots may stand for most of the work, so they are opened into parts that can be shared.
    const proxy_pair roots = {phase->moving_root, phase->static_root};
    if (!ARRAY_PUSH(allocator, starts, roots) ||
        !descend(phase, starts, STATIC_STARTS, allocator, out_pairs) ||
        !ARRAY_RESERVE(allocator, starts, (size_t)starts->count + moving_count)) {
        return false;
    }
    for (uint32_t i = 0; i < moving_count; ++i) {
        const uint32_t *children = phase->pool.nodes.items[phase->branches.items[i]].children;
        starts->items[starts->count++] = (proxy_pair){children[0], children[1]};
    }
    return true;
}

typedef struct {
    const broad_phase *phase;
    const cairn_allocator *allocator;
    uint32_t task_count;
} shared_walk;

/// Starts nearer a root come first and cost more, so they are dealt like cards.
static void walk_share(void *context, uint32_t task, uint32_t worker) {
    const shared_walk *walk = context;
    const tree_search *search = &walk->phase->walk;
    tree_walker own = search->walkers.items[worker]; // A copy: walkers share cache lines.
    own.work.count = 0;
    if (ARRAY_RESERVE(walk->allocator, &own.work, search->starts.count / walk->task_count + 1)) {
        for (uint32_t i = task; i < search->starts.count; i += walk->task_count) {
            own.work.items[own.work.count++] = search->starts.items[i];
        }
        own.failed |= !descend(walk->phase, &own.work, NONE, walk->allocator, &own.found);
    } else {
        own.failed = true;
    }
    search->walkers.items[worker] = own;
}

static bool walk_together(broad_phase *phase, jobs *workers, const cairn_allocator *allocator,
                          pair_array *out_pairs) {
    tree_search *search = &phase->walk;
    const uint32_t count = jobs_worker_count(workers);
    if (!ARRAY_RESERVE(allocator, &search->walkers, count)) return false;
    while (search->walkers.count < count)
        search->walkers.items[search->walkers.count++] = (tree_walker){0};
    for (uint32_t i = 0; i < count; ++i) {
        search->walkers.items[i].found.count = 0;
        search->walkers.items[i].failed = false;
    }
    shared_walk walk = {phase, allocator, TASKS_PER_WORKER * count};
    jobs_run(workers, walk_share, &walk, walk.task_count);
    for (uint32_t i = 0; i < count; ++i) {
        const pair_array *found = &search->walkers.items[i].found;
        if (search->walkers.items[i].failed ||
            !ARRAY_RESERVE(allocator, out_pairs, (size_t)out_pairs->count + found->count))
            return false;
        for (uint32_t k = 0; k < found->count; ++k)
            out_pairs->items[out_pairs->count++] = found->items[k];
    }
    return true;
}

bool tree_search_run(broad_phase *phase, uint32_t moving_count, jobs *workers,
                     const cairn_allocator *allocator, pair_array *out_pairs) {
    if (!list_starts(phase, moving_count, allocator, out_pairs)) return false;
    if (jobs_worker_count(workers) > 1 && phase->walk.starts.count >= LEAST_STARTS_TO_SHARE) {
        return walk_together(phase, workers, allocator, out_pairs);
    }
    return descend(phase, &phase->walk.starts, NONE, allocator, out_pairs);
}

void tree_search_destroy(tree_search *search, const cairn_allocator *allocator) {
    ARRAY_RELEASE(allocator, &search->starts);
    for (uint32_t i = 0; i < search->walkers.count; ++i) {
        ARRAY_RELEASE(allocator, &search->walkers.items[i].work);
        ARRAY_RELEASE(allocator, &search->walkers.items[i].found);
    }
    ARRAY_RELEASE(allocator, &search->walkers);
}
