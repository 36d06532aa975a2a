#include "shape/curved.h"

vec3 circle_point(int i) {
    static const float SINES[CIRCLE_POINTS] = {0, 0.5f,  0.8660254f,  1,  0.8660254f,  0.5f,
                                               0, -0.5f, -0.8660254f, -1, -0.8660254f, -0.5f};
    return (vec3){SINES[(i + CIRCLE_POINTS / 4) % CIRCLE_POINTS], 0, SINES[i % CIRCLE_POINTS]};
}

// The farthest point of M S along d is M times the farthest point of S along Mᵀ d.
static double3 unmapped_direction(const curved *c, double3 direction) {
    return c->is_stretched ? double3_unapply(&c->map, direction) : direction;
}

/// From the centre of an end of unit radius to its farthest point.
static double3 spoke_along(const curved *c, double3 direction) {
    if (c->has_caps) direction.y = 0;
    const double squared = double3_length_squared(direction);
    return squared > 0 ? double3_scale(direction, 1 / sqrt(squared)) : direction;
}

static double3 end_point(const curved *c, int end, double3 spoke) {
    double3 point = double3_scale(spoke, c->radii[end]);
    point.y += c->levels[end];
    return c->is_stretched ? double3_apply(&c->map, point) : point;
}

vec3 curved_end_support(const curved *c, int end, vec3 direction) {
    const double3 own = unmapped_direction(c, double3_from(direction));
    return double3_round(end_point(c, end, spoke_along(c, own)));
}

double3 curved_support(const curved *c, double3 direction) {
    const double3 own = unmapped_direction(c, direction), spoke = spoke_along(c, own);
    const double top_gain = ((double)c->levels[1] - c->levels[0]) * own.y +
                            ((double)c->radii[1] - c->radii[0]) * double3_dot(spoke, own);
    return end_point(c, top_gain > 0, spoke);
}

vec3 curved_cap_normal(const curved *c, int end) {
    const vec3 y = {0, 1, 0}, up = c->is_stretched ? vec3_normalize_or(c->normal_map.y, y) : y;
    return end ? up : vec3_negate(up);
}

vec3 curved_side_normal(const curved *c, vec3 spoke) {
    const vec3 normal = {c->side_out * spoke.x, c->side_up, c->side_out * spoke.z};
    return c->is_stretched ? vec3_normalize_or(mat3_apply(&c->normal_map, normal), normal) : normal;
}

/// From `center` to the nearer of the two tangent planes across a unit direction.
static float depth_across(const curved *c, vec3 center, vec3 direction) {
    double depth = DBL_MAX;
    for (int sign = -1; sign <= 1; sign += 2) {
        const double3 along = double3_scale(double3_from(direction), sign);
        const double3 reach = double3_sub(curved_support(c, along), double3_from(center));
        depth = double_min(depth, double3_dot(reach, along));
    }
    return (float)depth;
}

// The nearest point is on a cap or the side, or where a ball is flattest, on a principal axis.
float curved_inner_radius(const curved *c, vec3 center) {
    const mass_properties mass = curved_mass(c);
    double moments[3];
    quat principal;
    mass_principal_axes(&mass, moments, &principal);
    const mat3 axes = mat3_from_quat(principal);
    const vec3 directions[4] = {axes.x, axes.y, axes.z, curved_cap_normal(c, 1)};
    float depth = FLT_MAX;
    for (int i = 0; i < CIRCLE_POINTS + 4; ++i) {
        const vec3 direction = i < 4 ? directions[i] : curved_side_normal(c, circle_point(i));
        depth = float_min(depth, depth_across(c, center, direction));
    }
    return depth;
}

/// No less than the most that the map lengthens a spoke: Gershgorin's bound on Mᵀ M.
static float most_stretch(const curved *c) {
    const mat3 m = {c->map.x, c->has_caps ? vec3_zero() : c->map.y, c->map.z};
    const vec3 x = vec3_abs(mat3_unapply(&m, m.x)), y = vec3_abs(mat3_unapply(&m, m.y));
    return sqrtf(vec3_greatest(vec3_add(vec3_add(x, y), vec3_abs(mat3_unapply(&m, m.z)))));
}

float curved_reach(const curved *c, vec3 center) {
    float reach = 0;
    for (int end = 0; end < 2; ++end) {
        const vec3 hub = vec3_sub(vec3_scale(c->map.y, c->levels[end]), center);
        const float spoke = c->radii[end] * most_stretch(c), length = vec3_length(hub);
        // |hub + s|² = |hub|² + |s|² + 2 hub . s, and a disc's spokes lie in its plane.
        const float x = vec3_dot(hub, c->map.x), z = vec3_dot(hub, c->map.z);
        const float aligned = c->has_caps ? c->radii[end] * sqrtf(x * x + z * z) : length * spoke;
        reach = float_max(reach, sqrtf(length * length + spoke * spoke + 2 * aligned));
    }
    return reach;
}
