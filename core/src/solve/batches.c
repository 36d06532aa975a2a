#include "solve/batches.h"

#include "base/bitset.h"

#include <string.h>

/// A link whose bodies have used every colour gets the last, and a batch to itself.
enum { COLORS = 64, CROWDED = COLORS - 1, BUCKETS = 3 * COLORS };

/// Joints come first, so that contacts have the last word. Within a colour, points and patches are
/// apart because their kernels differ.
static uint32_t bucket_of(link_kind kind, uint32_t color) {
    return kind == LINK_JOINT ? color : COLORS + 2 * color + (kind == LINK_PATCH);
}

static bool is_crowded(uint32_t bucket) { return bucket == CROWDED || bucket >= BUCKETS - 2; }

static link_kind kind_of(uint32_t bucket) {
    return bucket < COLORS ? LINK_JOINT : bucket % 2 ? LINK_PATCH : LINK_POINT;
}

static uint32_t own_row(const plan *out, const problem *p, uint32_t body) {
    return rigid_is_dynamic(&p->bodies[body]) ? out->body_rows.items[body] : 0;
}

static void color_links(plan *out, const group_plan *group, const problem *p,
                        uint32_t counts[BUCKETS]) {
    uint64_t *used = out->row_colors.items;
    memset(used, 0, (1 + group->body_count) * sizeof *used);
    for (uint32_t i = 0; i < group->link_count; ++i) {
        const body_link *link = &p->links[out->links.items[group->first_link + i]];
        const uint32_t a = own_row(out, p, link->body_a), b = own_row(out, p, link->body_b);
        const uint32_t color = lowest_bit(~(used[a] | used[b]) | UINT64_C(1) << CROWDED);
        used[a] |= UINT64_C(1) << color;
        used[b] |= UINT64_C(1) << color;
        used[0] = 0;
        ++counts[out->link_colors.items[i] = bucket_of(link->kind, color)];
    }
}

/// A joint needs the pose of a body that it cannot move, and a contact its velocity, if any.
static uint32_t row_for(plan *out, group_plan *group, const problem *p, uint32_t body,
                        link_kind kind) {
    const rigid *r = &p->bodies[body];
    if (rigid_is_dynamic(r)) return out->body_rows.items[body];
    if (kind != LINK_JOINT && !rigid_is_moving(r)) return 0;
    out->row_bodies.items[group->first_row + group->row_count] = body;
    return group->row_count++;
}

/// Turns the buckets' counts into the first lane of each, and makes their empty batches.
static bool open_batches(plan *out, group_plan *group, uint32_t buckets[BUCKETS],
                         const cairn_allocator *allocator) {
    group->first_batch = out->batches.count;
    for (uint32_t bucket = 0; bucket < BUCKETS; ++bucket) {
        const uint32_t links = buckets[bucket];
        if (links == 0) continue;
        const uint32_t count = is_crowded(bucket) ? links : (links + LANES - 1) / LANES;
        if (!ARRAY_RESERVE(allocator, &out->batches, (size_t)out->batches.count + count)) {
            return false;
        }
        buckets[bucket] = out->batches.count * LANES;
        group->batch_counts[kind_of(bucket)] += count;
        const batch_plan empty = {.indices = {NONE, NONE, NONE, NONE}, .kind = kind_of(bucket)};
        for (uint32_t i = 0; i < count; ++i) out->batches.items[out->batches.count++] = empty;
    }
    return true;
}

bool batches_deal(plan *out, group_plan *group, const problem *p,
                  const cairn_allocator *allocator) {
    if (!ARRAY_RESERVE(allocator, &out->row_colors, (size_t)group->body_count + 1) ||
        !ARRAY_RESERVE(allocator, &out->link_colors, group->link_count)) {
        return false;
    }
    uint32_t buckets[BUCKETS] = {0};
    color_links(out, group, p, buckets);
    if (!open_batches(out, group, buckets, allocator)) return false;

    for (uint32_t i = 0; i < group->link_count; ++i) {
        const body_link *link = &p->links[out->links.items[group->first_link + i]];
        const uint32_t bucket = out->link_colors.items[i], lane = buckets[bucket] % LANES;
        batch_plan *batch = &out->batches.items[buckets[bucket] / LANES];
        buckets[bucket] += is_crowded(bucket) ? LANES : 1;
        batch->indices[lane] = link->index;
        batch->rows_a[lane] = row_for(out, group, p, link->body_a, link->kind);
        batch->rows_b[lane] = row_for(out, group, p, link->body_b, link->kind);
    }
    return true;
}
