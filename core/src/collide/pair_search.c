// The search for new pairs: a walk of tree against tree.
//
// Whether two boxes overlap is close to a coin toss, so a walk that branches on it spends its time
// on mispredictions. This one takes pairs of nodes from a work list in batches, and each stage
// writes every result but advances its count only past those that it keeps.
#include "collide/broad_phase.h"

enum { BATCH = 64, MOST_HITS = 4 * BATCH };

/// Tests the children of each pair against one another, and returns the number of hits.
static uint32_t open_pairs(const tree_node *nodes, const proxy_pair *pairs, uint32_t count,
                           proxy_pair *out_hits) {
    proxy_pair *next = out_hits;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t *a = nodes[pairs[i].a].children, *b = nodes[pairs[i].b].children;
        const uint32_t a0 = a[0], a1 = a[1], b0 = b[0], b1 = b[1];
        const tree_box box_a0 = nodes[a0].box, box_a1 = nodes[a1].box;
        const tree_box box_b0 = nodes[b0].box, box_b1 = nodes[b1].box;
        *next = (proxy_pair){a0, b0};
        next += tree_box_overlaps(box_a0, box_b0);
        *next = (proxy_pair){a0, b1};
        next += tree_box_overlaps(box_a0, box_b1);
        *next = (proxy_pair){a1, b0};
        next += tree_box_overlaps(box_a1, box_b0);
        *next = (proxy_pair){a1, b1};
        next += tree_box_overlaps(box_a1, box_b1);
    }
    return (uint32_t)(next - out_hits);
}

/// Keeps the pairs of leaves at the front of `hits` and returns how many they are. The rest become
/// more work.
static uint32_t sift_leaves(proxy_pair *hits, uint32_t count, pair_array *work) {
    proxy_pair *next_leaves = hits, *next_work = work->items + work->count;
    for (uint32_t i = 0; i < count; ++i) {
        const proxy_pair hit = hits[i];
        const bool are_leaves = tree_is_leaf(hit.a & hit.b);
        *next_leaves = *next_work = hit;
        next_leaves += are_leaves;
        next_work += !are_leaves;
    }
    work->count = (uint32_t)(next_work - work->items);
    return (uint32_t)(next_leaves - hits);
}

/// Keeps the pairs of leaves that were apart at the last search, and returns how many they are.
static uint32_t sift_new(const proxy *proxies, proxy_pair *leaves, uint32_t count) {
    proxy_pair *next = leaves;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t a = tree_id_of(leaves[i].a), b = tree_id_of(leaves[i].b);
        *next = (proxy_pair){a, b};
        next += !tree_box_overlaps(proxies[a].searched_box, proxies[b].searched_box);
    }
    return (uint32_t)(next - leaves);
}

/// Follows pairs of overlapping nodes down to their leaves. `hits` has room for MOST_HITS.
static bool descend(broad_phase *phase, const cairn_allocator *allocator, proxy_pair *hits,
                    uint32_t count, pair_array *out_pairs) {
    pair_array *work = &phase->work;
    work->count = 0;
    while (count > 0 || work->count > 0) {
        if (!ARRAY_RESERVE(allocator, work, (size_t)work->count + MOST_HITS)) return false;
        const uint32_t found = sift_new(phase->proxies.items, hits, sift_leaves(hits, count, work));
        if (!ARRAY_RESERVE(allocator, out_pairs, (size_t)out_pairs->count + found)) return false;
        for (uint32_t i = 0; i < found; ++i) {
            out_pairs->items[out_pairs->count++] =
                (proxy_pair){uint_min(hits[i].a, hits[i].b), uint_max(hits[i].a, hits[i].b)};
        }
        const uint32_t taken = uint_min(work->count, BATCH);
        work->count -= taken;
        count = open_pairs(phase->pool.nodes.items, work->items + work->count, taken, hits);
    }
    return true;
}

/// Two leaves of one tree part at exactly one branch, which is marked if either of them is. So the
/// walk starts from the two roots, and from the two children of each marked branch.
static bool find_pairs(broad_phase *phase, const cairn_allocator *allocator, uint32_t moving_count,
                       pair_array *out_pairs) {
    const tree_node *nodes = phase->pool.nodes.items;
    proxy_pair hits[MOST_HITS];
    hits[0] = (proxy_pair){phase->moving_root, phase->static_root};
    uint32_t count = tree_box_overlaps(nodes[hits[0].a].box, nodes[hits[0].b].box);
    for (uint32_t i = 0; i < moving_count; ++i) {
        const uint32_t *children = nodes[phase->marked.items[i]].children;
        hits[count] = (proxy_pair){children[0], children[1]};
        count += tree_box_overlaps(nodes[children[0]].box, nodes[children[1]].box);
        if (count < MOST_HITS) continue;
        if (!descend(phase, allocator, hits, count, out_pairs)) return false;
        count = 0;
    }
    return descend(phase, allocator, hits, count, out_pairs);
}

/// Refits a tree, appends its marked nodes to the list, and returns how many those are.
static uint32_t refit(broad_phase *phase, uint32_t root) {
    uint32_t *listed = phase->marked.items + phase->marked.count;
    tree_refit(&phase->pool, listed, tree_list_marked(&phase->pool, root, listed));
    const uint32_t count = tree_list_marked(&phase->pool, root, listed);
    phase->marked.count += count;
    return count;
}

static void clear_marks(broad_phase *phase) {
    for (uint32_t i = 0; i < phase->marked.count; ++i) {
        const uint32_t node = phase->marked.items[i];
        tree_box *box = &phase->pool.nodes.items[node].box;
        if (tree_is_leaf(node)) phase->proxies.items[tree_id_of(node)].searched_box = *box;
        *box = tree_box_unmarked(*box);
    }
}

bool broad_phase_search(broad_phase *phase, const cairn_allocator *allocator,
                        pair_array *out_pairs) {
    out_pairs->count = phase->marked.count = 0;
    if (phase->pool.nodes.count == 0) return true;
    if (!ARRAY_RESERVE(allocator, &phase->marked, phase->pool.nodes.count)) return false;

    const uint32_t moving_count = refit(phase, phase->moving_root);
    refit(phase, phase->static_root);
    if (!find_pairs(phase, allocator, moving_count, out_pairs) ||
        !ARRAY_RESERVE(allocator, &phase->work, out_pairs->count)) {
        out_pairs->count = 0;
        return false;
    }
    pairs_sort(out_pairs->items, phase->work.items, out_pairs->count, phase->proxies.count);
    clear_marks(phase);
    return true;
}
