// Shapes that are made from points: hulls, meshes and height fields.
#include "shape/hull_simplify.h"
#include "shape/shape_make.h"

/// As many as the largest mesh has when no triangle shares any.
enum { MAX_POINTS = 3 * CAIRN_MAX_TRIANGLES };

static aabb bounds_of(const vec3 *points, uint32_t count) {
    aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < count; ++i) bounds = aabb_include(bounds, points[i]);
    return bounds;
}

static float reach_from(vec3 center, const vec3 *points, uint32_t count) {
    float squared = 0;
    for (uint32_t i = 0; i < count; ++i) {
        squared = float_max(squared, vec3_length_squared(vec3_sub(points[i], center)));
    }
    return sqrtf(squared);
}

static cairn_result check_points(const vec3 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        if (!vec3_is_finite(points[i])) return CAIRN_NOT_FINITE;
    }
    const aabb bounds = bounds_of(points, count);
    const float reach = float_max(-vec3_least(bounds.min), vec3_greatest(bounds.max));
    if (reach > CAIRN_MAX_LENGTH) return CAIRN_OUT_OF_RANGE;
    const float extent = vec3_greatest(vec3_sub(bounds.max, bounds.min));
    if (extent == 0) return CAIRN_DEGENERATE;
    return extent < CAIRN_MIN_LENGTH ? CAIRN_OUT_OF_RANGE : CAIRN_OK;
}

static float depth_in_hull(const hull *h, double3 point) {
    double depth = DBL_MAX;
    for (uint32_t i = 0; i < h->face_count; ++i) {
        const plane p = h->planes[i];
        depth = double_min(depth, p.offset - double3_dot(double3_from(p.normal), point));
    }
    return (float)depth;
}

static cairn_result create_hull(const cairn_allocator *allocator, const cairn_shape_def *def,
                                shape *s) {
    const cairn_result result =
        def->max_vertices > 0
            ? hull_simplify(allocator, def->points, def->point_count, def->max_vertices, &s->hull)
            : hull_from_points(allocator, def->points, def->point_count, &s->hull);
    if (result != CAIRN_OK) return result;

    const hull *h = s->hull;
    const mass_properties mass = shape_mass(s);
    const double3 center = {mass.center[0], mass.center[1], mass.center[2]};
    s->centroid = double3_round(center);
    s->bounds = bounds_of(h->vertices, h->vertex_count);
    // In the thinnest hulls, rounding the planes can take up all of the depth.
    s->inner_radius = float_max(depth_in_hull(h, center), h->tolerance);
    s->core_reach = reach_from(s->centroid, h->vertices, h->vertex_count);
    return CAIRN_OK;
}

static cairn_result create_mesh(const cairn_allocator *allocator, const cairn_shape_def *def,
                                shape *s) {
    const cairn_result result = mesh_create(allocator, def->points, def->point_count, def->indices,
                                            def->triangle_count, &s->mesh);
    if (result != CAIRN_OK) return result;

    s->bounds = s->mesh->bounds;
    s->centroid = aabb_center(s->bounds);
    s->inner_radius = FLT_MAX;
    s->core_reach = reach_from(s->centroid, s->mesh->vertices, s->mesh->vertex_count);
    return CAIRN_OK;
}

static cairn_result create_checked(const cairn_allocator *allocator, const cairn_shape_def *def,
                                   shape *s) {
    const cairn_result result = check_points(def->points, def->point_count);
    if (result != CAIRN_OK) return result;
    s->type = def->type;
    return def->type == CAIRN_SHAPE_HULL ? create_hull(allocator, def, s)
                                         : create_mesh(allocator, def, s);
}

cairn_result shape_from_points(const cairn_allocator *allocator, const cairn_shape_def *def,
                               const mat3 *map, shape *s) {
    const bool is_mesh = def->type == CAIRN_SHAPE_MESH;
    if (is_mesh && def->triangle_count > CAIRN_MAX_TRIANGLES) return CAIRN_LIMIT;
    if (is_mesh && !def->indices) return CAIRN_DEGENERATE;
    if (def->point_count > MAX_POINTS) return CAIRN_LIMIT;
    if (!def->points || def->point_count == 0) return CAIRN_DEGENERATE;
    if (!is_mesh && def->max_vertices > 0 && def->max_vertices < 4) return CAIRN_OUT_OF_RANGE;
    if (map_is_identity(map)) return create_checked(allocator, def, s);

    vec3 *points = memory_allocate(allocator, def->point_count, sizeof *points);
    if (!points) return CAIRN_NO_MEMORY;
    for (uint32_t i = 0; i < def->point_count; ++i) points[i] = mat3_apply(map, def->points[i]);
    cairn_shape_def mapped = *def;
    mapped.points = points;
    const cairn_result result = create_checked(allocator, &mapped, s);
    memory_release(allocator, points);
    return result;
}

/// From -1/2 to 1/2.
static double grid_place(uint32_t index, uint32_t count) {
    return (double)index / (count - 1) - 0.5;
}

static void fill_grid(const cairn_shape_def *def, vec3 *points, uint32_t *indices) {
    const uint32_t columns = def->columns;
    for (uint32_t row = 0, i = 0; row < def->rows; ++row) {
        for (uint32_t column = 0; column < columns; ++column, ++i) {
            points[i] = (vec3){(float)(def->size.x * grid_place(column, columns)), def->heights[i],
                               (float)(def->size.z * grid_place(row, def->rows))};
            if (row + 1 == def->rows || column + 1 == columns) continue;
            const uint32_t cell[6] = {i, i + columns, i + 1, i + columns, i + columns + 1, i + 1};
            for (int k = 0; k < 6; ++k) *indices++ = cell[k];
        }
    }
}

cairn_result shape_from_heights(const cairn_allocator *allocator, const cairn_shape_def *def,
                                const mat3 *map, shape *s) {
    if (!isfinite(def->size.x) || !isfinite(def->size.z)) return CAIRN_NOT_FINITE;
    if (!is_length(def->size.x) || !is_length(def->size.z) || def->columns < 2 || def->rows < 2) {
        return CAIRN_OUT_OF_RANGE;
    }
    const uint64_t cells = (uint64_t)(def->columns - 1) * (def->rows - 1);
    if (cells > CAIRN_MAX_TRIANGLES / 2) return CAIRN_LIMIT;
    if (def->height_count != def->columns * def->rows) return CAIRN_OUT_OF_RANGE;
    if (!def->heights) return CAIRN_DEGENERATE;

    vec3 *points = memory_allocate(allocator, def->height_count, sizeof *points);
    uint32_t *indices = memory_allocate(allocator, (size_t)cells, 6 * sizeof *indices);
    cairn_result result = CAIRN_NO_MEMORY;
    if (points && indices) {
        fill_grid(def, points, indices);
        const cairn_shape_def grid = {.type = CAIRN_SHAPE_MESH,
                                      .points = points,
                                      .point_count = def->height_count,
                                      .indices = indices,
                                      .triangle_count = 2 * (uint32_t)cells};
        result = shape_from_points(allocator, &grid, map, s);
    }
    memory_release(allocator, points);
    memory_release(allocator, indices);
    return result;
}
