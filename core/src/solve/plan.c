#include "solve/plan.h"

#include "solve/batches.h"

/// Small islands are packed until a group has this many bodies, to fill lanes. A group iterates for
/// as long as its worst island needs, so it should not be much larger.
enum { GROUP_BODIES = 128, OPEN_GROUPS = 16 };

void plan_destroy(plan *out, const cairn_allocator *allocator) {
    islands_destroy(&out->graph, allocator);
    ARRAY_RELEASE(allocator, &out->groups);
    ARRAY_RELEASE(allocator, &out->batches);
    ARRAY_RELEASE(allocator, &out->row_bodies);
    ARRAY_RELEASE(allocator, &out->body_rows);
    ARRAY_RELEASE(allocator, &out->links);
    ARRAY_RELEASE(allocator, &out->link_colors);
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
        const effort e = effort_for(i, p->settings);
        i->group = find_group(out, i, e);
        if (i->group == NONE) {
            i->group = out->groups.count;
            const group_plan empty = {.effort = e, .tolerance = FLT_MAX, .size = FLT_MAX};
            if (!ARRAY_PUSH(allocator, &out->groups, empty)) return false;
        }
        group_plan *group = &out->groups.items[i->group];
        group->body_count += i->body_count;
        group->link_count += i->link_count;
        group->envelope += i->envelope;
        group->is_driven |= i->is_driven;
        group->tolerance = float_min(group->tolerance, effort_tolerance(i));
        group->size = float_min(group->size, i->size);
    }
    return true;
}

/// Gives each group its stretch of the rows and links. A link needs at most one copied row.
static uint32_t lay_out_groups(plan *out) {
    uint32_t rows = 0, links = 0;
    for (uint32_t g = 0; g < out->groups.count; ++g) {
        group_plan *group = &out->groups.items[g];
        group->first_row = rows;
        group->first_link = links;
        rows += 1 + group->body_count + group->link_count;
        links += group->link_count;
        group->row_count = 1;
        group->link_count = 0;
    }
    return rows;
}

static void fill_groups(plan *out, const problem *p) {
    const island_graph *graph = &out->graph;
    for (uint32_t i = 0; i < p->awake_count; ++i) {
        const uint32_t body = graph->order.items[i];
        const island *own = &graph->islands.items[graph->nodes.items[body].island];
        group_plan *group = &out->groups.items[own->group];
        out->body_rows.items[body] = group->row_count;
        out->row_bodies.items[group->first_row + group->row_count++] = body;
    }
    for (uint32_t i = 0; i < p->link_count; ++i) {
        group_plan *group = &out->groups.items[island_of_link(graph, p, &p->links[i])->group];
        out->links.items[group->first_link + group->link_count++] = i;
    }
}

bool plan_step(plan *out, const problem *p, const cairn_allocator *allocator) {
    if (!islands_find(&out->graph, p, allocator) || !pack_islands(out, p, allocator)) return false;
    const uint32_t row_count = lay_out_groups(out);
    if (!ARRAY_RESERVE(allocator, &out->row_bodies, row_count) ||
        !ARRAY_RESERVE(allocator, &out->body_rows, p->body_count) ||
        !ARRAY_RESERVE(allocator, &out->links, p->link_count)) {
        return false;
    }
    fill_groups(out, p);
    out->batches.count = 0;
    for (uint32_t g = 0; g < out->groups.count; ++g) {
        group_plan *group = &out->groups.items[g];
        out->row_bodies.items[group->first_row] = NONE;
        if (group->link_count > 0 && !batches_deal(out, group, p, allocator)) return false;
    }
    return true;
}
