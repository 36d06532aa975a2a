// Quickhull (Barber, Dobkin and Huhdanpaa 1996). Every decision is exact, so the triangles that a
// point sees always form a disc, and the cone that replaces them is always convex.
#include "shape/quickhull.h"

typedef struct {
    shell_side sides[3];
    uint32_t outside; // The first of a list of points above it: the highest. Or NONE.
    bool removed;
    double3 normal;    // As long as twice the area.
    double highest;    // The grid_volume() of the first point outside.
    double per_volume; // With a budget: turns a grid_volume() into a height.
} facet;

typedef struct {
    const cairn_allocator *allocator;
    const double3 *points;
    const shell_budget *budget; // Or NULL.
    uint32_t *next_outside;     // For each point, the next in its list.
    uint32_t *cone_facets; // For each point of the horizon, the new facet whose base leaves it.
    ARRAY(facet) facets;
    index_array spare;   // Removed facets, to use again.
    index_array pending; // Facets that had points outside, oldest first.
    index_array visible, horizon, cone;
} builder;

static shell_side *side_at(const builder *b, uint32_t side) {
    return &b->facets.items[side / 3].sides[side % 3];
}

static void join(builder *b, uint32_t side, uint32_t twin) {
    side_at(b, side)->twin = twin;
    side_at(b, twin)->twin = side;
}

static inline double height_above(const builder *b, const facet *f, uint32_t point) {
    const double3 *p = b->points;
    return grid_volume(&p[f->sides[0].origin], &p[f->sides[1].origin], &p[f->sides[2].origin],
                       f->normal, p[point]);
}

// Adds a facet, not yet joined to any, and lists it in the cone.
static bool add_facet(builder *b, uint32_t first, uint32_t second, uint32_t third) {
    const double3 *p = b->points;
    facet f = {.sides = {{first, NONE}, {second, NONE}, {third, NONE}},
               .outside = NONE,
               .normal = double3_area_normal(p[first], p[second], p[third])};
    if (b->budget) f.per_volume = 1 / double3_length(f.normal);
    uint32_t index = b->facets.count;
    if (b->spare.count > 0) {
        index = b->spare.items[--b->spare.count];
        b->facets.items[index] = f;
    } else if (!ARRAY_PUSH(b->allocator, &b->facets, f)) {
        return false;
    }
    return ARRAY_PUSH(b->allocator, &b->cone, index);
}

static void list_outside(builder *b, facet *f, uint32_t point, double height) {
    uint32_t *link = height > f->highest ? &f->outside : &b->next_outside[f->outside];
    b->next_outside[point] = *link;
    *link = point;
    f->highest = double_max(f->highest, height);
}

// With a budget, a point goes to the facet that it is highest above, in the cone or beside it, as
// that tells what it is worth.  One that is low above them all is kept, as it may be past a sharp
// edge.
static void rank_point(builder *b, uint32_t point) {
    enum { PLAINLY = 4 }; // So many times the least height need no closer look.
    facet *best = NULL;
    double most = 0;
    const uint32_t cone_count = b->cone.count;
    for (uint32_t i = 0; i < cone_count + b->horizon.count; ++i) {
        facet *f =
            &b->facets
                 .items[i < cone_count ? b->cone.items[i] : b->horizon.items[i - cone_count] / 3];
        const double3 offset = double3_sub(b->points[point], b->points[f->sides[0].origin]);
        const double height = double3_dot(f->normal, offset) * f->per_volume;
        if (height <= most) continue;
        most = height;
        best = f;
        if (b->budget->least_height > 0 && height > PLAINLY * b->budget->least_height) break;
    }
    if (!best) return;
    const double volume = height_above(b, best, point);
    if (volume > 0) list_outside(b, best, point, volume);
}

// Gives a point to the first facet of the cone that it is above. One above none is inside for good.
static void assign_point(builder *b, uint32_t point) {
    if (b->budget) {
        rank_point(b, point);
        return;
    }
    for (uint32_t i = 0; i < b->cone.count; ++i) {
        facet *f = &b->facets.items[b->cone.items[i]];
        const double height = height_above(b, f, point);
        if (height <= 0) continue;
        list_outside(b, f, point, height);
        return;
    }
}

static bool queue_cone(builder *b) {
    for (uint32_t i = 0; i < b->cone.count; ++i) {
        const uint32_t index = b->cone.items[i];
        if (b->facets.items[index].outside == NONE) continue;
        if (!ARRAY_PUSH(b->allocator, &b->pending, index)) return false;
    }
    return true;
}

static bool start_tetrahedron(builder *b, const uint32_t corners[4], uint32_t point_count) {
    if (!add_facet(b, corners[0], corners[1], corners[2])) return false;
    for (uint32_t i = 0; i < 3; ++i) {
        if (!add_facet(b, corners[(i + 1) % 3], corners[i], corners[3])) return false;
    }
    for (uint32_t i = 0; i < 3; ++i) {
        join(b, i, 3 * (i + 1));
        join(b, 3 * (i + 1) + 2, 3 * ((i + 1) % 3 + 1) + 1);
    }
    for (uint32_t point = 0; point < point_count; ++point) assign_point(b, point);
    return queue_cone(b);
}

// Floods from `start` over the facets that `apex` sees. The horizon is the sides that face them.
static bool remove_visible(builder *b, uint32_t start, uint32_t apex) {
    b->visible.count = b->horizon.count = 0;
    b->facets.items[start].removed = true;
    if (!ARRAY_PUSH(b->allocator, &b->visible, start)) return false;
    for (uint32_t i = 0; i < b->visible.count; ++i) {
        for (int k = 0; k < 3; ++k) {
            const uint32_t twin = b->facets.items[b->visible.items[i]].sides[k].twin;
            facet *neighbor = &b->facets.items[twin / 3];
            if (neighbor->removed) continue;
            neighbor->removed = height_above(b, neighbor, apex) > 0;
            const bool listed = neighbor->removed ? ARRAY_PUSH(b->allocator, &b->visible, twin / 3)
                                                  : ARRAY_PUSH(b->allocator, &b->horizon, twin);
            if (!listed) return false;
        }
    }
    return true;
}

static bool raise_cone(builder *b, uint32_t apex) {
    b->cone.count = 0;
    for (uint32_t i = 0; i < b->horizon.count; ++i) {
        const uint32_t rim = b->horizon.items[i], from = side_at(b, next_side(rim))->origin;
        if (!add_facet(b, from, side_at(b, rim)->origin, apex)) return false;
        b->cone_facets[from] = b->cone.items[i];
        join(b, rim, 3 * b->cone.items[i]);
    }
    for (uint32_t i = 0; i < b->cone.count; ++i) {
        const uint32_t rising = 3 * b->cone.items[i] + 1;
        join(b, rising, 3 * b->cone_facets[side_at(b, rising)->origin] + 2);
    }
    return true;
}

static bool hand_over_points(builder *b, uint32_t apex) {
    for (uint32_t i = 0; i < b->visible.count; ++i) {
        const uint32_t index = b->visible.items[i];
        uint32_t point = b->facets.items[index].outside;
        b->facets.items[index].outside = NONE;
        while (point != NONE) {
            const uint32_t next = b->next_outside[point];
            if (point != apex) assign_point(b, point);
            point = next;
        }
        if (!ARRAY_PUSH(b->allocator, &b->spare, index)) return false;
    }
    return queue_cone(b);
}

static bool add_point(builder *b, uint32_t seen, uint32_t apex) {
    return remove_visible(b, seen, apex) && raise_cone(b, apex) && hand_over_points(b, apex);
}

// Oldest first, so that the hull grows evenly and no point sees much of it.
static bool add_outside_points(builder *b) {
    for (uint32_t i = 0; i < b->pending.count; ++i) {
        const uint32_t index = b->pending.items[i], apex = b->facets.items[index].outside;
        if (apex != NONE && !add_point(b, index, apex)) return false;
    }
    return true;
}

// A closed surface of F triangles has F / 2 + 2 vertices.
static bool has_room(const builder *b) {
    return (b->facets.count - b->spare.count) / 2 + 2 < b->budget->max_vertices;
}

static bool add_seeds(builder *b) {
    const shell_budget *budget = b->budget;
    for (uint32_t k = 0; k < budget->seed_count && has_room(b); ++k) {
        for (uint32_t i = 0; i < b->facets.count; ++i) {
            const facet *f = &b->facets.items[i];
            if (f->removed || height_above(b, f, budget->seeds[k]) <= 0) continue;
            if (!add_point(b, i, budget->seeds[k])) return false;
            break;
        }
    }
    return true;
}

static double gain_of(const builder *b, const facet *f) {
    return f->outside != NONE && f->highest * f->per_volume > b->budget->least_height ? f->highest
                                                                                      : 0;
}

// A large hull takes all that are nearly the best in one sweep, so the time is not quadratic.
static bool add_best_points(builder *b) {
    enum { MOST_FACETS_TO_RANK = 128 };
    while (has_room(b)) {
        double bar = 0;
        for (uint32_t i = 0; i < b->facets.count; ++i) {
            bar = double_max(bar, gain_of(b, &b->facets.items[i]));
        }
        if (bar == 0) break;
        if (b->facets.count > MOST_FACETS_TO_RANK) bar /= 2;
        for (uint32_t i = 0; i < b->facets.count && has_room(b); ++i) {
            const facet *f = &b->facets.items[i];
            if (gain_of(b, f) >= bar && !add_point(b, i, f->outside)) return false;
        }
    }
    return true;
}

static bool gather_shell(builder *b, shell *out_shell) {
    const uint32_t side_count = 3 * (b->facets.count - b->spare.count);
    shell_side *sides = memory_allocate(b->allocator, side_count, sizeof *sides);
    if (!sides) return false;

    // The points outside are done with, so that field is free to hold each facet's new number.
    facet *facets = b->facets.items;
    for (uint32_t i = 0, kept = 0; i < b->facets.count; ++i) {
        if (!facets[i].removed) facets[i].outside = kept++;
    }
    for (uint32_t i = 0; i < b->facets.count; ++i) {
        if (facets[i].removed) continue;
        for (uint32_t k = 0; k < 3; ++k) {
            const shell_side side = facets[i].sides[k];
            sides[3 * facets[i].outside + k] =
                (shell_side){side.origin, 3 * facets[side.twin / 3].outside + side.twin % 3};
        }
    }
    *out_shell = (shell){sides, side_count};
    return true;
}

bool quickhull_within(const cairn_allocator *allocator, const cloud *c, const cloud_span *span,
                      const shell_budget *budget, shell *out_shell) {
    uint32_t *per_point = memory_allocate(allocator, c->count, 2 * sizeof *per_point);
    if (!per_point) return false;
    builder b = {.allocator = allocator,
                 .points = c->points,
                 .budget = budget,
                 .next_outside = per_point,
                 .cone_facets = per_point + c->count};
    const bool built = start_tetrahedron(&b, span->corners, c->count) &&
                       (budget ? add_seeds(&b) && add_best_points(&b) : add_outside_points(&b)) &&
                       gather_shell(&b, out_shell);
    memory_release(allocator, per_point);
    ARRAY_RELEASE(allocator, &b.facets);
    ARRAY_RELEASE(allocator, &b.spare);
    ARRAY_RELEASE(allocator, &b.pending);
    ARRAY_RELEASE(allocator, &b.visible);
    ARRAY_RELEASE(allocator, &b.horizon);
    ARRAY_RELEASE(allocator, &b.cone);
    return built;
}

bool quickhull(const cairn_allocator *allocator, const cloud *c, const cloud_span *span,
               shell *out_shell) {
    return quickhull_within(allocator, c, span, NULL, out_shell);
}
