#include "shape/shape.h"

#include "math/double3.h"

/// As many as the largest mesh has when no triangle shares any.
enum { MAX_POINTS = 3 * CAIRN_MAX_TRIANGLES };

/// Up to here, a hull's bounds come from all its vertices.
enum { MOST_VERTICES_TO_BOUND = 64 };

static bool is_length(float length, float least) {
    return length >= least && length <= CAIRN_MAX_LENGTH;
}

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
    if (count > MAX_POINTS) return CAIRN_LIMIT;
    if (!points || count == 0) return CAIRN_DEGENERATE;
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

static cairn_result create_round(float radius, float height, shape *s) {
    if (!isfinite(radius) || !isfinite(height)) return CAIRN_NOT_FINITE;
    if (!is_length(radius, CAIRN_MIN_LENGTH) || !is_length(height, 0)) return CAIRN_OUT_OF_RANGE;
    s->radius = s->inner_radius = radius;
    s->half_extents.y = s->core_reach = height / 2;
    s->bounds = aabb_inflate(aabb_around(vec3_zero(), s->half_extents), radius);
    return CAIRN_OK;
}

static cairn_result create_box(const cairn_allocator *allocator, vec3 size, shape *s) {
    if (!vec3_is_finite(size)) return CAIRN_NOT_FINITE;
    if (vec3_least(size) < CAIRN_MIN_LENGTH || vec3_greatest(size) > CAIRN_MAX_LENGTH) {
        return CAIRN_OUT_OF_RANGE;
    }
    s->half_extents = vec3_scale(size, 0.5f);
    s->bounds = aabb_around(vec3_zero(), s->half_extents);
    s->inner_radius = vec3_least(s->half_extents);
    s->core_reach = vec3_length(s->half_extents);
    s->hull = hull_from_box(allocator, s->half_extents);
    return s->hull ? CAIRN_OK : CAIRN_NO_MEMORY;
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
    cairn_result result = check_points(def->points, def->point_count);
    if (result != CAIRN_OK) return result;
    result = hull_from_points(allocator, def->points, def->point_count, &s->hull);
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
    if (def->triangle_count > CAIRN_MAX_TRIANGLES) return CAIRN_LIMIT;
    if (!def->indices) return CAIRN_DEGENERATE;
    cairn_result result = check_points(def->points, def->point_count);
    if (result != CAIRN_OK) return result;
    result = mesh_create(allocator, def->points, def->point_count, def->indices,
                         def->triangle_count, &s->mesh);
    if (result != CAIRN_OK) return result;

    s->bounds = s->mesh->bounds;
    s->centroid = aabb_center(s->bounds);
    s->inner_radius = FLT_MAX;
    s->core_reach = reach_from(s->centroid, s->mesh->vertices, s->mesh->vertex_count);
    return CAIRN_OK;
}

static cairn_result create_typed(const cairn_allocator *allocator, const cairn_shape_def *def,
                                 shape *s) {
    switch (def->type) {
    case CAIRN_SHAPE_SPHERE:
        return create_round(def->radius, 0, s);
    case CAIRN_SHAPE_CAPSULE:
        return create_round(def->radius, def->height, s);
    case CAIRN_SHAPE_BOX:
        return create_box(allocator, def->size, s);
    case CAIRN_SHAPE_HULL:
        return create_hull(allocator, def, s);
    case CAIRN_SHAPE_MESH:
        return create_mesh(allocator, def, s);
    default:
        return CAIRN_OUT_OF_RANGE;
    }
}

cairn_result shape_create(const cairn_allocator *allocator, const cairn_shape_def *def,
                          shape *out_shape) {
    shape s = {.type = def->type};
    const cairn_result result = create_typed(allocator, def, &s);
    if (result == CAIRN_OK) *out_shape = s;
    return result;
}

void shape_destroy(const cairn_allocator *allocator, shape *s) {
    memory_release(allocator, s->hull);
    mesh_destroy(allocator, s->mesh);
    s->hull = NULL;
    s->mesh = NULL;
}

// The greatest lane of x, of y and of z.
FORCE_INLINE vec3 greatest_of_each(wide3 v) {
    const wide4 rows = wide_transpose(v.x, v.y, v.z, v.z);
    return row_vector(wide_max(wide_max(rows.x, rows.y), wide_max(rows.z, rows.w)));
}

static aabb turned_vertex_bounds(const hull *h, const mat3 *rotation) {
    const wide3 x = wide3_splat(rotation->x), y = wide3_splat(rotation->y);
    const wide3 z = wide3_splat(rotation->z);
    wide3 low = wide3_splat(vec3_splat(FLT_MAX)), high = wide3_splat(vec3_splat(-FLT_MAX));
    for (uint32_t i = 0; i < lane_groups(h->vertex_count); ++i) {
        const wide3 v = h->vertex_lanes[i];
        const wide3 p = wide3_add_scaled(wide3_add_scaled(wide3_scale(x, v.x), y, v.y), z, v.z);
        low = (wide3){wide_min(low.x, p.x), wide_min(low.y, p.y), wide_min(low.z, p.z)};
        high = (wide3){wide_max(high.x, p.x), wide_max(high.y, p.y), wide_max(high.z, p.z)};
    }
    return (aabb){vec3_negate(greatest_of_each(wide3_sub(wide3_zero(), low))),
                  greatest_of_each(high)};
}

aabb shape_bounds(const shape *s, const transform *placement) {
    const vec3 place = placement->translation;
    if (s->type == CAIRN_SHAPE_SPHERE || s->type == CAIRN_SHAPE_CAPSULE) {
        const vec3 tip = vec3_scale(vec3_abs(placement->rotation.y), s->half_extents.y);
        return aabb_around(place, vec3_add(tip, vec3_splat(s->radius)));
    }
    if (s->type == CAIRN_SHAPE_HULL && s->hull->vertex_count <= MOST_VERTICES_TO_BOUND) {
        const aabb turned = turned_vertex_bounds(s->hull, &placement->rotation);
        return (aabb){vec3_add(turned.min, place), vec3_add(turned.max, place)};
    }
    const aabb box = aabb_transform(s->bounds, placement);
    if (s->type == CAIRN_SHAPE_BOX) return box;

    // The turned box suits long shapes, and the ball round ones. Both hold the shape.
    const aabb ball =
        aabb_around(transform_apply(placement, s->centroid), vec3_splat(s->core_reach));
    return (aabb){vec3_max(box.min, ball.min), vec3_min(box.max, ball.max)};
}
