#include "solve/batches.h"

#include "base/bitset.h"

#include <string.h>

typedef struct {
    plan *out;
    group_plan *group;
    const cairn_allocator *allocator;
    uint32_t color_count;
    uint32_t buckets[BUCKETS]; ///< First its links, then the next free lane of all the batches.
} dealer;

static uint32_t bucket_of(link_kind kind, uint32_t color) {
    return ((kind == LINK_JOINT ? JOINTS : CONTACTS) * COLORS + color) * 2 + (kind == LINK_PATCH);
}

static bool is_crowded(uint32_t bucket) { return bucket / 2 % COLORS == CROWDED; }

static void color_link(dealer *d, placed_link *link, link_kind kind) {
    uint64_t *used = d->out->row_colors.items;
    const uint32_t a = link->rows[link->rows[0] == NONE], b = link->rows[link->rows[1] != NONE];
    const uint32_t color = lowest_bit(~(used[a] | used[b]) | UINT64_C(1) << CROWDED);
    used[a] |= UINT64_C(1) << color;
    used[b] |= UINT64_C(1) << color;
    link->bucket = bucket_of(kind, color);
    ++d->buckets[link->bucket];
    d->color_count = uint_max(d->color_count, color + 1);
}

/// Links to the ground take the first colours. A sweep ends on those, so they have the last word.
static void color_links(dealer *d, placed_link *links, const problem *p) {
    memset(d->out->row_colors.items, 0, d->group->body_count * sizeof(uint64_t));
    for (int is_inner = 0; is_inner < 2; ++is_inner) {
        for (uint32_t i = 0; i < d->group->link_count; ++i) {
            const bool holds_both = uint_max(links[i].rows[0], links[i].rows[1]) != NONE;
            if (holds_both == is_inner) color_link(d, &links[i], p->links[links[i].link].kind);
        }
    }
}

static uint32_t add_row(const dealer *d, uint32_t body) {
    d->out->row_bodies.items[d->group->first_row + d->group->row_count] = body;
    return d->group->row_count++;
}

/// Appends empty batches, whose lanes all name `still`: a row of zeros.
static void add_batches(const dealer *d, link_kind kind, uint32_t count, uint32_t still) {
    group_plan *group = d->group;
    for (uint32_t i = 0; i < count; ++i) {
        d->out->batches.items[d->out->batches.count++] = (batch_plan){{still, still, still, still},
                                                                      {still, still, still, still},
                                                                      {NONE, NONE, NONE, NONE},
                                                                      kind,
                                                                      group->point_count,
                                                                      group->patch_count,
                                                                      0};
        group->point_count += kind == LINK_PATCH ? MAX_PATCH_POINTS : kind == LINK_POINT;
        group->patch_count += kind == LINK_PATCH;
    }
}

/// Makes a bucket's batches. In a large group they are cut into spans, each with its own still row,
/// since a kernel writes to that too.
static bool open_bucket(dealer *d, family_plan *family, link_kind kind, uint32_t color) {
    plan *out = d->out;
    const uint32_t bucket = bucket_of(kind, color), links = d->buckets[bucket];
    const uint32_t count = color == CROWDED ? links : (links + LANES - 1) / LANES;
    if (!ARRAY_RESERVE(d->allocator, &out->batches, (size_t)out->batches.count + count))
        return false;
    d->buckets[bucket] = out->batches.count * LANES;
    for (uint32_t left = count; left > 0;) {
        const bool is_cut = d->group->is_large && color != CROWDED;
        const uint32_t taken = is_cut ? uint_min(left, TASK_BATCHES) : left;
        const span own = {family->batch_count, family->batch_count + taken};
        if (d->group->is_large && !ARRAY_PUSH(d->allocator, &out->spans, own)) return false;
        add_batches(d, kind, taken, is_cut ? add_row(d, NONE) : d->group->body_count);
        family->batch_count += taken;
        left -= taken;
    }
    return true;
}

/// Records the spans from `*first` on as ones that may run at once.
static bool close_color(const dealer *d, family_plan *family, uint32_t *first) {
    const span spans = {*first, d->out->spans.count};
    *first = spans.end;
    if (spans.begin == spans.end) return true;
    ++family->color_count;
    return ARRAY_PUSH(d->allocator, &d->out->colors, spans);
}

static bool open_family(dealer *d, link_family which) {
    family_plan *family = &d->group->families[which];
    *family =
        (family_plan){.first_batch = d->out->batches.count, .first_color = d->out->colors.count};
    uint32_t first_span = d->out->spans.count;
    for (uint32_t color = 0; color < d->color_count; ++color) {
        if (!open_bucket(d, family, which == JOINTS ? LINK_JOINT : LINK_POINT, color) ||
            (color == CROWDED && !close_color(d, family, &first_span)) ||
            (which == CONTACTS && !open_bucket(d, family, LINK_PATCH, color)) ||
            !close_color(d, family, &first_span)) {
            return false;
        }
    }
    return true;
}

static void set_row(const dealer *d, uint32_t *lane, uint32_t row, uint32_t body,
                    const body_link *link) {
    if (row != NONE) {
        *lane = row;
    } else if (link_needs_stand_in(link)) {
        *lane = add_row(d, body);
    }
}

static void count_axes(plan *out, group_plan *group, const problem *p) {
    const family_plan *joints = &group->families[JOINTS];
    for (uint32_t i = 0; i < joints->batch_count; ++i) {
        batch_plan *batch = &out->batches.items[joints->first_batch + i];
        batch->first_axis = group->axis_count;
        for (int lane = 0; lane < LANES && batch->indices[lane] != NONE; ++lane) {
            group->axis_count += p->joints[batch->indices[lane]].axis_count;
        }
    }
}

bool batches_deal(plan *out, group_plan *group, const problem *p,
                  const cairn_allocator *allocator) {
    if (!ARRAY_RESERVE(allocator, &out->row_colors, group->body_count)) return false;
    dealer d = {.out = out, .group = group, .allocator = allocator};
    placed_link *links = &out->links[group->first_link];
    add_row(&d, NONE);
    color_links(&d, links, p);
    if (!open_family(&d, JOINTS) || !open_family(&d, CONTACTS)) return false;

    for (uint32_t i = 0; i < group->link_count; ++i) {
        const body_link *link = &p->links[links[i].link];
        uint32_t *next = &d.buckets[links[i].bucket];
        const uint32_t lane = *next % LANES;
        batch_plan *batch = &out->batches.items[*next / LANES];
        *next += is_crowded(links[i].bucket) ? LANES : 1;
        batch->indices[lane] = link->index;
        set_row(&d, &batch->rows_a[lane], links[i].rows[0], link->body_a, link);
        set_row(&d, &batch->rows_b[lane], links[i].rows[1], link->body_b, link);
    }
    count_axes(out, group, p);
    return true;
}
