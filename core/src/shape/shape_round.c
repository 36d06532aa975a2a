// Shapes that are made from radii. Each becomes the simplest kind that its map allows.
#include "shape/shape_make.h"

static cairn_result read_ends(const cairn_shape_def *def, curved *c) {
    const bool is_sphere = def->type == CAIRN_SHAPE_SPHERE;
    const float bottom = def->radius,
                top = def->is_tapered && !is_sphere ? def->top_radius : bottom;
    const float height = is_sphere ? 0 : def->height;
    if (!vec3_is_finite((vec3){bottom, top, height})) return CAIRN_NOT_FINITE;
    *c = (curved){.levels = {-height / 2, height / 2},
                  .radii = {bottom, top},
                  .has_caps = def->type == CAIRN_SHAPE_CYLINDER};
    const bool is_valid = is_length(float_max(bottom, top)) && float_min(bottom, top) >= 0 &&
                          height >= (c->has_caps ? CAIRN_MIN_LENGTH : 0) &&
                          height <= CAIRN_MAX_LENGTH;
    if (!is_valid) return CAIRN_OUT_OF_RANGE;
    if (!c->has_caps && fabsf(top - bottom) >= height) { // One ball holds the other.
        const int larger = top > bottom;
        c->levels[1 - larger] = c->levels[larger];
        c->radii[1 - larger] = c->radii[larger];
    }
    return CAIRN_OK;
}

/// Whether two columns are equally long, and at a right angle.
static bool keep_circles(vec3 a, vec3 b) {
    const float squared = vec3_length_squared(a), rounding = 2 * MAP_ROUNDING * squared;
    return fabsf(vec3_length_squared(b) - squared) <= rounding && fabsf(vec3_dot(a, b)) <= rounding;
}

/// Bakes the map into the radii and levels, if it leaves the solid round about the y axis.
static bool absorb_map(curved *c, const mat3 *m) {
    const bool is_centered_ball = curved_is_ball(c) && c->levels[0] == 0;
    const bool keeps_axis = m->x.y == 0 && m->z.y == 0 && m->y.x == 0 && m->y.z == 0;
    const bool keeps_balls = keep_circles(m->x, m->y) && keep_circles(m->z, m->y);
    if (!keep_circles(m->x, m->z) || !(keeps_axis || is_centered_ball) ||
        !(keeps_balls || c->has_caps)) {
        return false;
    }
    const curved given = *c;
    for (int end = 0; end < 2; ++end) {
        const int from = m->y.y < 0 ? 1 - end : end;
        c->levels[end] = given.levels[from] * m->y.y;
        c->radii[end] = given.radii[from] * vec3_length(m->x);
    }
    return true;
}

// The side runs from rim to rim of two discs, and is tangent to two balls.
static void set_side(curved *c) {
    const double height = (double)c->levels[1] - c->levels[0];
    const double narrowing = (double)c->radii[0] - c->radii[1];
    const double slant = c->has_caps ? sqrt(height * height + narrowing * narrowing) : height;
    const double up = slant > 0 ? double_max(double_min(narrowing / slant, 1), -1) : 0;
    c->side_up = (float)up;
    c->side_out = (float)(c->has_caps ? height / slant : sqrt(1 - up * up));
}

static cairn_result create_capsule(float radius, float half_height, shape *s) {
    if (!is_length(radius) || 2 * half_height > CAIRN_MAX_LENGTH) return CAIRN_OUT_OF_RANGE;
    s->radius = s->inner_radius = radius;
    s->half_extents.y = s->core_reach = half_height;
    s->bounds = aabb_inflate(aabb_around(vec3_zero(), s->half_extents), radius);
    return CAIRN_OK;
}

static cairn_result create_curved(const cairn_allocator *allocator, curved c, shape *s) {
    s->type = CAIRN_SHAPE_CYLINDER;
    s->bounds = shape_bounds(&(shape){.type = s->type, .curved = &c},
                             &(transform){.rotation = mat3_identity()});
    const vec3 half = aabb_half(s->bounds);
    // A capsule of the greatest radius and height reaches this far.
    if (!is_length(2 * vec3_least(half)) || vec3_greatest(half) > 1.5f * CAIRN_MAX_LENGTH)
        return CAIRN_OUT_OF_RANGE;
    const mass_properties mass = curved_mass(&c);
    s->centroid = (vec3){(float)mass.center[0], (float)mass.center[1], (float)mass.center[2]};
    s->inner_radius = curved_inner_radius(&c, s->centroid);
    s->core_reach = curved_reach(&c, s->centroid);
    if (!(s->inner_radius > 0.1f * CAIRN_MIN_LENGTH)) return CAIRN_OUT_OF_RANGE;
    s->curved = memory_allocate(allocator, 1, sizeof c);
    if (!s->curved) return CAIRN_NO_MEMORY;
    *s->curved = c;
    return CAIRN_OK;
}

cairn_result shape_from_radii(const cairn_allocator *allocator, const cairn_shape_def *def,
                              const mat3 *map, shape *s) {
    curved c;
    const cairn_result result = read_ends(def, &c);
    if (result != CAIRN_OK) return result;
    c.is_stretched = !absorb_map(&c, map);
    if (!c.is_stretched && !c.has_caps && c.radii[0] == c.radii[1] && c.levels[0] == -c.levels[1]) {
        s->type = def->type;
        return create_capsule(c.radii[0], fabsf(c.levels[1]), s);
    }
    c.map = c.is_stretched ? *map : mat3_identity();
    c.normal_map = map_for_normals(&c.map);
    set_side(&c);
    return create_curved(allocator, c, s);
}
