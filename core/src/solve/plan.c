#include "solve/plan.h"

#include "solve/batches.h"

/// Small islands are packed until a group has this many bodies, to fill lanes. A group iterates for
/// as long as its worst island needs, so it should not be much larger.
enum { GROUP_BODIES = 128, OPEN_GROUPS = 16 };

/// A group with this many links is worth sharing among workers.
enum { LARGE_LINKS = 768 };

void plan_destroy(plan *out, const cairn_allocator *allocator) {
    islands_destroy(&out->graph, allocator);
    ARRAY_RELEASE(allocator, &out->groups);
    ARRAY_RELEASE(allocator, &out->batches);
    ARRAY_RELEASE(allocator, &out->row_bodies);
    ARRAY_RELEASE(allocator, &out->body_rows);

    ARRAY_RELEASE(allocator, &out->row_links);
    ARRAY_RELEASE(allocator, &out->spans);
    ARRAY_RELEASE(allocator, &out->colors);
    ARRAY_RELEASE(allocator, &out->row_colors);
}

/// A recent group that has room for the island, or NONE.
static uint32_t find_group(const plan *out, const island *i, effort e) {
    const uint32_t count = e.direct_stiffness > 0 ? 0 : out->groups.count;
    for (uint32_t g = count; g-- > count - uint_min(count, OPEN_GROUPS);) {
        const group_plan *group = &out->groups.items[g];
        if (group->body_count + i->body_count > GROUP_BODIES) continue;
        if (effort_equal(group->effort, e)) return g;
    }
    return NONE;
}

static bool pack_islands(plan *out, const problem *p, const cairn_allocator *allocator) {
    out->groups.count = 0;
    for (uint32_t n = 0; n < out->graph.islands.count; ++n) {
        island *i = &out->graph.islands.items[n];
        const effort e = effort_for(i, p);
        i->group = find_group(out, i, e);
        if (i->group == NONE) {
            i->group = out->groups.count;
            const group_plan empty = {
                .effort = e, .tolerance = FLT_MAX, .slop = FLT_MAX, .size = FLT_MAX};
            if (!ARRAY_PUSH(allocator, &out->groups, empty)) return false;
        }
        group_plan *group = &out->groups.items[i->group];
        group->body_count += i->body_count;
        group->link_count += i->link_count;
        group->envelope += i->envelope;
        group->stand_in_count += i->stand_in_count;
        group->has_extras |= i->has_extras;
        group->has_locks |= i->has_locks;
        group->is_driven |= i->is_driven;
        group->is_powered |= i->is_powered;
        group->can_break |= i->can_break;
        group->is_loaded |= i->is_loaded;
        group->tolerance = float_min(group->tolerance, effort_tolerance(i));
        group->slop = float_min(group->slop, effort_slop(i, e));
        group->size = float_min(group->size, i->size);
    }
    return true;
}

/// Gives each group its stretch of the rows and links, and returns how many rows that makes. Each
/// span of a large group has a row too, and each bucket may end in a short span.
static uint32_t lay_out_groups(plan *out) {
    uint32_t rows = 0, links = 0;
    for (uint32_t g = 0; g < out->groups.count; ++g) {
        group_plan *group = &out->groups.items[g];
        group->first_row = rows;
        group->first_link = links;
        group->is_large = group->link_count >= LARGE_LINKS;
        const uint32_t spans = group->link_count / (LANES * TASK_BATCHES) + BUCKETS;
        rows += group->body_count + 1 + group->stand_in_count + (group->is_large ? spans : 0);
        links += group->link_count;
    }
    return rows;
}

static group_plan *group_of(const plan *out, uint32_t body) {
    const island_graph *graph = &out->graph;
    return &out->groups.items[graph->islands.items[graph->nodes.items[body].island].group];
}

static void place_bodies(plan *out) {
    for (uint32_t i = 0; i < out->graph.order.count; ++i) {
        const uint32_t body = out->graph.order.items[i];
        group_plan *group = group_of(out, body);
        const uint32_t row = group->first_row + group->row_count++;
        out->body_rows.items[body] = row;
        out->row_bodies.items[row] = body;
        out->row_links.items[row] = 0;
    }
}

/// Links are sorted by row, so that neighbours in a colour are near in memory, and each worker
/// keeps to its own part of a large island.
static void place_links(plan *out, const problem *p) {
    const uint32_t *rows = out->body_rows.items;
    uint32_t *next = out->row_links.items;
    for (uint32_t i = 0; i < p->link_count; ++i) ++next[rows[link_own_body(&p->links[i])]];
    for (uint32_t g = 0, placed = 0; g < out->groups.count; ++g) {
        const group_plan *group = &out->groups.items[g];
        for (uint32_t row = group->first_row; row < group->first_row + group->body_count; ++row) {
            placed += next[row];
            next[row] = placed - next[row];
        }
    }
    for (uint32_t i = 0; i < p->link_count; ++i) {
        const body_link *link = &p->links[i];
        const uint32_t own = link_own_body(link), first = group_of(out, own)->first_row;
        out->links[next[rows[own]]++] =
            (placed_link){.rows = {link->moves_a ? rows[link->body_a] - first : NONE,
                                   link->moves_b ? rows[link->body_b] - first : NONE},
                          .link = i};
    }
}

/// First it holds the islands' two neighbours to a link, and then the placed links.
size_t plan_scratch_size(const problem *p) { return p->link_count * sizeof(placed_link); }

bool plan_step(plan *out, const problem *p, void *scratch, const cairn_allocator *allocator) {
    out->graph.neighbors = scratch;
    out->links = scratch;
    if (!islands_find(&out->graph, p, allocator) || !pack_islands(out, p, allocator)) return false;
    const uint32_t row_count = lay_out_groups(out);
    out->batches.count = out->spans.count = out->colors.count = 0;
    const size_t links = links_to_expect(p->link_count, p->awake_count);
    if (!ARRAY_RESERVE(allocator, &out->batches, links / LANES) ||
        !ARRAY_RESERVE(allocator, &out->row_bodies, row_count) ||
        !ARRAY_RESERVE(allocator, &out->row_links, row_count) ||
        !ARRAY_RESERVE(allocator, &out->body_rows, p->body_count)) {
        return false;
    }
    place_bodies(out);
    place_links(out, p);

    for (uint32_t g = 0; g < out->groups.count; ++g) {
        group_plan *group = &out->groups.items[g];
        if (group->link_count > 0 && !batches_deal(out, group, p, allocator)) return false;
    }
    return true;
}
