#include "shape/shape_make.h"

mat3 map_for_normals(const mat3 *map) {
    const double3 x = double3_from(map->x), y = double3_from(map->y), z = double3_from(map->z);
    const double scale = 1 / mat3_determinant(map);
    return (mat3){double3_round(double3_scale(double3_cross(y, z), scale)),
                  double3_round(double3_scale(double3_cross(z, x), scale)),
                  double3_round(double3_scale(double3_cross(x, y), scale))};
}

static float without_rounding(float entry, float largest) {
    return fabsf(entry) < MAP_ROUNDING * largest ? 0 : entry;
}

/// Clears the entries that a turn there and back leaves in place of zeros.
static cairn_result read_map(const vec3 axes[3], mat3 *out_map) {
    *out_map = mat3_identity();
    if (vec3_is_zero(axes[0]) && vec3_is_zero(axes[1]) && vec3_is_zero(axes[2])) return CAIRN_OK;
    vec3 columns[3];
    double upright_volume = 1;
    for (int i = 0; i < 3; ++i) {
        const vec3 v = axes[i];
        if (!vec3_is_finite(v)) return CAIRN_NOT_FINITE;
        const float largest = vec3_greatest(vec3_abs(v));
        // Any more, either way, takes every length out of its range.
        const float most = CAIRN_MAX_LENGTH / CAIRN_MIN_LENGTH;
        if (largest > most || (largest > 0 && largest < 1 / most)) return CAIRN_OUT_OF_RANGE;
        columns[i] = (vec3){without_rounding(v.x, largest), without_rounding(v.y, largest),
                            without_rounding(v.z, largest)};
        upright_volume *= double3_length(double3_from(v));
    }
    *out_map = (mat3){columns[0], columns[1], columns[2]};
    return fabs(mat3_determinant(out_map)) > MAP_ROUNDING * upright_volume ? CAIRN_OK
                                                                           : CAIRN_DEGENERATE;
}

static bool is_along_axis(vec3 v) { return (v.x != 0) + (v.y != 0) + (v.z != 0) == 1; }

static bool is_size(vec3 size) {
    return is_length(vec3_least(size)) && is_length(vec3_greatest(size));
}

static cairn_result create_slanted_box(const cairn_allocator *allocator, vec3 size, const mat3 *map,
                                       shape *s) {
    vec3 corners[8];
    for (int i = 0; i < 8; ++i) {
        corners[i] = vec3_mul(
            size, (vec3){i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f});
    }
    const cairn_shape_def def = {.type = CAIRN_SHAPE_HULL, .points = corners, .point_count = 8};
    return shape_from_points(allocator, &def, map, s);
}

static cairn_result create_box(const cairn_allocator *allocator, vec3 size, const mat3 *map,
                               shape *s) {
    if (!vec3_is_finite(size)) return CAIRN_NOT_FINITE;
    if (!is_size(size)) return CAIRN_OUT_OF_RANGE;
    if (!is_along_axis(map->x) || !is_along_axis(map->y) || !is_along_axis(map->z)) {
        return create_slanted_box(allocator, size, map, s);
    }
    size = vec3_abs(mat3_apply(map, size));
    if (!is_size(size)) return CAIRN_OUT_OF_RANGE;
    s->type = CAIRN_SHAPE_BOX;
    s->half_extents = vec3_scale(size, 0.5f);
    s->bounds = aabb_around(vec3_zero(), s->half_extents);
    s->inner_radius = vec3_least(s->half_extents);
    s->core_reach = vec3_length(s->half_extents);
    s->hull = hull_from_box(allocator, s->half_extents);
    return s->hull ? CAIRN_OK : CAIRN_NO_MEMORY;
}

static cairn_result create_plane(vec3 normal, const mat3 *map, shape *s) {
    if (!vec3_is_finite(normal)) return CAIRN_NOT_FINITE;
    const mat3 normal_map = map_for_normals(map);
    const double3 given = vec3_is_zero(normal) ? (double3){0, 1, 0} : double3_from(normal);
    s->type = CAIRN_SHAPE_PLANE;
    s->normal = double3_round(double3_normalize(double3_apply(&normal_map, given)));
    s->bounds = shape_bounds(s, &(transform){.rotation = mat3_identity()});
    s->inner_radius = FLT_MAX;
    s->core_reach = PLANE_REACH;
    return CAIRN_OK;
}

static cairn_result create_typed(const cairn_allocator *allocator, const cairn_shape_def *def,
                                 const mat3 *map, shape *s) {
    switch (def->type) {
    case CAIRN_SHAPE_SPHERE:
    case CAIRN_SHAPE_CAPSULE:
    case CAIRN_SHAPE_CYLINDER:
        return shape_from_radii(allocator, def, map, s);
    case CAIRN_SHAPE_BOX:
        return create_box(allocator, def->size, map, s);
    case CAIRN_SHAPE_HULL:
    case CAIRN_SHAPE_MESH:
        return shape_from_points(allocator, def, map, s);
    case CAIRN_SHAPE_PLANE:
        return create_plane(def->normal, map, s);
    case CAIRN_SHAPE_HEIGHT_FIELD:
        return shape_from_heights(allocator, def, map, s);
    }
    return CAIRN_OUT_OF_RANGE;
}

cairn_result shape_create(const cairn_allocator *allocator, const cairn_shape_def *def,
                          shape *out_shape) {
    mat3 map;
    shape s = {0};
    cairn_result result = read_map(def->axes, &map);
    if (result == CAIRN_OK) result = create_typed(allocator, def, &map, &s);
    if (result == CAIRN_OK) *out_shape = s;
    return result;
}

void shape_destroy(const cairn_allocator *allocator, shape *s) {
    memory_release(allocator, s->hull);
    memory_release(allocator, s->curved);
    mesh_destroy(allocator, s->mesh);
    s->hull = NULL;
    s->curved = NULL;
    s->mesh = NULL;
}
