// A cloud becomes a hull in four stages, each of which leaves a valid solid: snap it to a grid,
// wrap it in triangles exactly, drop the vertices that are only rounding, and merge flat faces.
#include "shape/hull.h"

#include "shape/hull_corners.h"
#include "shape/hull_draft.h"
#include "shape/hull_faces.h"

/// In tolerances: a cloud any thinner is a plane or a line.
static const double LEAST_THICKNESS = 4;
static const double PLATE_THICKNESS_PER_WIDTH = 0.002;

static cairn_result wrap_cloud(const cairn_allocator *allocator, cloud *c, hull **out_hull) {
    // Each pass drops a share of the blunt vertices, so a few passes are enough. Past the limit,
    // those that are left stay.
    enum { MAX_PASSES = 32 };
    shell s = {0};
    bool changed = true, has_memory = true;
    for (int pass = 0; changed && has_memory; ++pass) {
        const cloud_span span = cloud_measure(c);
        memory_release(allocator, s.sides);
        s.sides = NULL;
        // A plate has no thickness where floats are too coarse to tell its sides apart.
        if (span.thickness == 0) return CAIRN_DEGENERATE;
        const double least_rise = pass < MAX_PASSES ? c->tolerance : 0;
        has_memory = quickhull(allocator, c, &span, &s) &&
                     keep_corners(allocator, c, &s, least_rise, &changed);
    }
    hull *h = has_memory ? hull_from_shell(allocator, c, &s) : NULL;
    memory_release(allocator, s.sides);
    if (!h) return CAIRN_NO_MEMORY;
    *out_hull = h;
    return CAIRN_OK;
}

// Replaces each point of a flat cloud by two, one on either side of its plane.
static bool thicken(const cairn_allocator *allocator, cloud *c, const cloud_span *span) {
    vec3 *points = memory_allocate(allocator, c->count, 2 * sizeof *points);
    if (!points) return false;
    const double half = c->cell * double_max(PLATE_THICKNESS_PER_WIDTH * span->width / 2,
                                             LEAST_THICKNESS * c->tolerance);
    const double3 origin = double3_from(c->originals[span->corners[0]]);
    for (uint32_t i = 0; i < c->count; ++i) {
        const double3 p = double3_from(c->originals[i]);
        const double height = double3_dot(double3_sub(p, origin), span->normal);
        points[i] = double3_round(double3_add_scaled(p, span->normal, half - height));
        points[c->count + i] = double3_round(double3_add_scaled(p, span->normal, -half - height));
    }
    cloud_destroy(allocator, c);
    const bool created = cloud_create(allocator, points, 2 * c->count, c);
    memory_release(allocator, points);
    return created;
}

static cairn_result hull_from_cloud(const cairn_allocator *allocator, cloud *c, hull **out_hull) {
    const cloud_span span = cloud_measure(c);
    const double least = LEAST_THICKNESS * c->tolerance;
    if (span.width <= least) return CAIRN_DEGENERATE;
    if (span.thickness <= least && !thicken(allocator, c, &span)) return CAIRN_NO_MEMORY;
    return wrap_cloud(allocator, c, out_hull);
}

cairn_result hull_from_points(const cairn_allocator *allocator, const vec3 *points, uint32_t count,
                              hull **out_hull) {
    if (count < 3) return CAIRN_DEGENERATE;
    cloud c;
    if (!cloud_create(allocator, points, count, &c)) return CAIRN_NO_MEMORY;
    const cairn_result result = hull_from_cloud(allocator, &c, out_hull);
    cloud_destroy(allocator, &c);
    return result;
}

// Bit i of a box vertex's number is set on the positive side of axis i. Edges are numbered by
// their axis, then by the two bits that they keep.
static uint32_t box_half_edge(uint32_t from, uint32_t to) {
    const uint32_t axis = (from ^ to) >> 1;
    const uint32_t kept = (from >> (axis + 1) % 3 & 1) | (from >> (axis + 2) % 3 & 1) << 1;
    return 2 * (4 * axis + kept) + (from > to);
}

const uint8_t BOX_CORNERS[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                   {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};

hull *hull_from_box(const cairn_allocator *allocator, vec3 half_extents) {
    static const vec3 NORMALS[6] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                    {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    hull_draft draft;
    if (!hull_draft_create(allocator, 8, 6, &draft)) return NULL;
    for (uint32_t i = 0; i < 8; ++i) {
        const vec3 signs = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        draft.vertices[i] = vec3_mul(half_extents, signs);
    }
    for (uint32_t face = 0; face < 6; ++face) {
        const uint8_t *corners = BOX_CORNERS[face];
        draft.planes[face] = (plane){NORMALS[face], vec3_at(half_extents, (int)face / 2)};
        for (int i = 0; i < 4; ++i) {
            const uint32_t from = corners[i], to = corners[(i + 1) % 4];
            draft.edges[box_half_edge(from, to)] =
                (half_edge){from, box_half_edge(to, corners[(i + 2) % 4]), face};
        }
    }
    return hull_draft_finish(&draft);
}
