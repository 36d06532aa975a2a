#include "shape/hull_simplify.h"

#include "shape/quickhull.h"

enum { SIDES = 6, CORNERS_PER_SIDE = 4, MAX_SEEDS = SIDES * CORNERS_PER_SIDE };

static double along(double3 p, uint32_t side) {
    const double value = side % 3 == 0 ? p.x : side % 3 == 1 ? p.y : p.z;
    return side % SIDES < 3 ? value : -value;
}

// The farthest points toward each side of the bounding box. Where a face lies on that side they
// are four of its corners, so that a flat bottom stays flat. One for every side comes first.
static void find_extremes(const cloud *c, uint32_t seeds[MAX_SEEDS]) {
    static const uint32_t TURNS[CORNERS_PER_SIDE] = {1, 4, 2, 5};
    for (uint32_t side = 0; side < SIDES; ++side) {
        double farthest = -DBL_MAX;
        for (uint32_t i = 0; i < c->count; ++i) {
            const double reach = along(c->points[i], side);
            if (reach < farthest) continue;
            for (uint32_t k = 0; k < CORNERS_PER_SIDE; ++k) {
                uint32_t *seed = &seeds[SIDES * k + side];
                const uint32_t aside = side + TURNS[k];
                if (reach > farthest ||
                    along(c->points[i], aside) > along(c->points[*seed], aside)) {
                    *seed = i;
                }
            }
            farthest = reach;
        }
    }
}

// Moves the shell's vertices to the front of the cloud's originals, and counts them.
static uint32_t keep_vertices(cloud *c, const shell *s) {
    for (uint32_t i = 0; i < s->side_count; ++i) c->points[s->sides[i].origin].x = -1;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < c->count; ++i) {
        if (c->points[i].x < 0) c->originals[kept++] = c->originals[i];
    }
    return kept;
}

cairn_result hull_approximate(const cairn_allocator *allocator, const vec3 *points, uint32_t count,
                              uint32_t max_vertices, float slack, hull **out_hull) {
    enum { FEW_POINTS = 16, LEAST_BUDGET_FOR_EXTREMES = 8 };
    if (count <= uint_min(FEW_POINTS, max_vertices)) {
        return hull_from_points(allocator, points, count, out_hull);
    }
    cloud c;
    if (!cloud_create(allocator, points, count, &c)) return CAIRN_NO_MEMORY;
    const cloud_span span = cloud_measure(&c);
    bool has_memory = true;
    if (span.thickness > c.tolerance) {
        uint32_t seeds[MAX_SEEDS] = {0};
        find_extremes(&c, seeds);
        const shell_budget budget = {seeds,
                                     max_vertices < LEAST_BUDGET_FOR_EXTREMES ? 0 : MAX_SEEDS,
                                     max_vertices, double_min(slack / c.cell, span.thickness / 8)};
        shell s = {0};
        has_memory = quickhull_within(allocator, &c, &span, &budget, &s);
        count = keep_vertices(&c, &s);
        memory_release(allocator, s.sides);
    }
    const cairn_result result =
        has_memory ? hull_from_points(allocator, c.originals, count, out_hull) : CAIRN_NO_MEMORY;
    cloud_destroy(allocator, &c);
    return result;
}

// The whole hull comes first, so that none of the budget goes on points within an edge or a face.
// A few corners of a thin plate may lie in a plane, and become a plate with twice as many: then
// fewer are tried.
cairn_result hull_simplify(const cairn_allocator *allocator, const vec3 *points, uint32_t count,
                           uint32_t max_vertices, hull **out_hull) {
    hull *h = NULL;
    cairn_result result = hull_from_points(allocator, points, count, &h);
    for (int pass = 0; pass < 2 && result == CAIRN_OK && h->vertex_count > max_vertices; ++pass) {
        hull *whole = h;
        result = hull_approximate(allocator, whole->vertices, whole->vertex_count,
                                  uint_max(max_vertices >> pass, 4), 0, &h);
        memory_release(allocator, whole);
    }
    if (result == CAIRN_OK) *out_hull = h;
    return result;
}
