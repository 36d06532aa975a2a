// A round shape is a profile, turned about an axis and then mapped. The first plane cuts each of
// its rings in an arc, which is found exactly, so that the points follow the waterline and the
// shape has no facets to settle on.
#include "forces/skin.h"

/// Gauss's rules on [-1, 1]: the positive places, with their weights.
static const float GAUSS_4[2][2] = {{0.33998104f, 0.65214515f}, {0.86113631f, 0.34785485f}};
static const float GAUSS_8[4][2] = {{0.18343464f, 0.36268378f},
                                    {0.52553241f, 0.31370665f},
                                    {0.79666648f, 0.22238103f},
                                    {0.96028986f, 0.10122854f}};

/// The cosines of the odd multiples of π / 8.
static const float EVEN_COSINES[4] = {0.92387953f, 0.38268343f, -0.38268343f, -0.92387953f};

/// The shape before its map, turned so that the kept side of the cut is up y - out x <= offset.
typedef struct {
    skin *skin;
    transform map;
    mat3 area_map;
    float out, up, offset;
} lathe;

/// A stretch of the profile, upward and with the solid on its left: straight, or on a ball.
typedef struct {
    float radii[2], levels[2];
    float ball_radius, ball_level;
} stretch;

typedef struct {
    float radius, level;
    float out, up; ///< Its outward area, for each radian and for the whole stretch.
} ring;

static ring ring_at(const stretch *s, float t) {
    const float rise = s->levels[1] - s->levels[0], spread = s->radii[1] - s->radii[0];
    const float level = s->levels[0] + t * rise, y = level - s->ball_level;
    if (s->ball_radius == 0) {
        const float radius = s->radii[0] + t * spread;
        return (ring){radius, level, radius * rise, -radius * spread};
    }
    const float radius = sqrtf(float_max((s->ball_radius - y) * (s->ball_radius + y), 0));
    return (ring){radius, level, radius * rise, y * rise};
}

/// Half the angle of the arc that is kept.
static float kept_angle(const lathe *l, ring r) {
    const float height = l->up * r.level - l->offset, swing = l->out * r.radius;
    if (fabsf(height) >= swing) return height < 0 ? (float)PI : 0;
    return angle_of(height, sqrtf((swing - height) * (swing + height)));
}

/// The other cuts fade a point out over about the distance between points, or over the overhang.
static void visit_point(const lathe *l, ring r, float x, float z, float weight) {
    const vec3 spoke = {r.radius * x, r.level, r.radius * z};
    const vec3 point = transform_apply(&l->map, spoke);
    for (uint32_t i = 1; i < l->skin->cut_count; ++i) {
        const plane cut = l->skin->cuts[i];
        const float girth = r.radius * vec3_length(mat3_unapply(&l->map.rotation, cut.normal));
        const float fade = float_min(l->skin->overhangs[i], 0.4f * girth) + FLT_MIN;
        weight *= float_clamp(0.5f - height_over(cut, point) / fade, 0, 1);
    }
    const vec3 area = vec3_scale((vec3){r.out * x, r.up, r.out * z}, weight);
    if (!vec3_is_zero(area)) skin_visit(l->skin, point, mat3_apply(&l->area_map, area));
}

static void visit_ring(const lathe *l, ring r, float weight) {
    const float angle = kept_angle(l, r);
    for (int i = 0; i < 4; ++i) {
        float x = EVEN_COSINES[i], z = fabsf(EVEN_COSINES[i ^ 1]), share = 0.25f;
        if (angle < (float)PI) {
            const quat turn = quat_from_turn((vec3){0, 0, 2 * angle * GAUSS_8[i][0]});
            x = turn.w, z = turn.z, share = GAUSS_8[i][1];
        }
        visit_point(l, r, x, z, weight * angle * share);
        visit_point(l, r, x, -z, weight * angle * share);
    }
}

// Where rings begin or cease to be cut their arcs grow as a square root. Gauss's rule copes with
// that after the change of variable x -> (3 x - x³) / 2.
static void visit_band(const lathe *l, const stretch *s, float from, float to) {
    const float half = (to - from) / 2, middle = from + half;
    const float angle = half > 0 ? kept_angle(l, ring_at(s, middle)) : 0;
    const bool is_whole = angle == (float)PI && l->skin->cut_count < 2;
    for (int i = 0; angle > 0 && i < (is_whole ? 4 : 8); ++i) {
        const float *rule = is_whole ? GAUSS_4[i / 2] : GAUSS_8[i / 2];
        float x = i % 2 ? rule[0] : -rule[0], weight = rule[1];
        if (!is_whole) weight *= 1.5f * (1 - x * x), x *= 1.5f - 0.5f * x * x;
        visit_ring(l, ring_at(s, middle + half * x), half * weight);
    }
}

/// The place on a stretch where the cut touches a ring, at its one side (-1) or its other (1).
static float touching_place(const lathe *l, const stretch *s, float side) {
    float gap = l->offset - l->up * s->levels[0] - side * l->out * s->radii[0];
    float rate = s->levels[1] - s->levels[0];
    if (s->ball_radius == 0) {
        rate = l->up * rate + side * l->out * (s->radii[1] - s->radii[0]);
    } else {
        const float depth = l->offset - l->up * s->ball_level;
        if (fabsf(depth) >= s->ball_radius) return 0;
        const float circle = sqrtf((s->ball_radius - depth) * (s->ball_radius + depth));
        gap = s->ball_level + depth * l->up + side * circle * l->out - s->levels[0];
    }
    return rate == 0 ? 0 : float_clamp(gap / rate, 0, 1);
}

static void visit_stretch(const lathe *l, stretch s) {
    const float a = touching_place(l, &s, -1), b = touching_place(l, &s, 1);
    const float places[4] = {0, float_min(a, b), float_max(a, b), 1};
    for (int i = 0; i < 3; ++i) visit_band(l, &s, places[i], places[i + 1]);
}

static void visit_profile(const lathe *l, const curved *c) {
    stretch side = {0};
    for (int end = 0; end < 2; ++end) {
        const float ball = c->has_caps ? 0 : c->radii[end];
        stretch tip = {.ball_radius = ball, .ball_level = c->levels[end]};
        tip.levels[end] = c->levels[end] + (end ? ball : -ball);
        tip.levels[1 - end] = side.levels[end] = (float)curved_rim_level(c, end);
        tip.radii[1 - end] = side.radii[end] = (float)curved_rim_radius(c, end);
        if (c->radii[end] > 0) visit_stretch(l, tip);
    }
    visit_stretch(l, side);
}

// The shadow along d, times |d|, is the hull of the ends' shadows: circles of radii R and r, or
// discs squashed by q, whose centres are L apart. Its straight sides leave the ends at the angle
// α, where sin α = q (R - r) / L, so its area is
//   q (R² (π/2 + α) + r² (π/2 - α)) + (R + r) L cos α.
static float shadow_area(const curved *c, vec3 d) {
    const float large = float_max(c->radii[0], c->radii[1]);
    const float small = float_min(c->radii[0], c->radii[1]);
    const float squash = c->has_caps ? fabsf(d.y) : vec3_length(d);
    const float apart = (c->levels[1] - c->levels[0]) * sqrtf(d.x * d.x + d.z * d.z);
    const float sine = squash * (large - small);
    const float cosine = sqrtf(float_max((apart - sine) * (apart + sine), 0));
    const float arc = (float)PI / 2 + angle_of(cosine, sine);
    return squash * (large * large * arc + small * small * ((float)PI - arc)) +
           (large + small) * cosine;
}

/// What a map does to outward areas: its cofactors, whatever its handedness.
static mat3 area_map_of(const mat3 *m) {
    const float sign = mat3_determinant(m) < 0 ? -1 : 1;
    return (mat3){vec3_scale(vec3_cross(m->y, m->z), sign),
                  vec3_scale(vec3_cross(m->z, m->x), sign),
                  vec3_scale(vec3_cross(m->x, m->y), sign)};
}

static mat3 product(const mat3 *a, mat3 b) {
    return (mat3){mat3_apply(a, b.x), mat3_apply(a, b.y), mat3_apply(a, b.z)};
}

float skin_walk_round(skin *s, const shape *solid, const transform *placement) {
    const curved c = solid->curved
                         ? *solid->curved
                         : (curved){.levels = {-solid->half_extents.y, solid->half_extents.y},
                                    .radii = {solid->radius, solid->radius},
                                    .side_out = 1,
                                    .map = mat3_identity()};
    const mat3 map = product(&placement->rotation, c.map);
    const bool is_ball = curved_is_ball(&c);
    const vec3 origin = vec3_add_scaled(placement->translation, map.y, is_ball ? c.levels[0] : 0);

    // With no cut, the points are laid out evenly about the flow.
    const plane cut = s->cut_count > 0 ? s->cuts[0] : (plane){s->flow, 1e18f};
    const vec3 normal = mat3_unapply(&map, cut.normal);
    const float length = vec3_length(normal);
    const vec3 unit = vec3_scale(normal, 1 / length), y = is_ball ? unit : (vec3){0, 1, 0};
    const vec3 x = is_ball ? vec3_perpendicular(y)
                           : vec3_normalize_or((vec3){-unit.x, 0, -unit.z}, (vec3){1, 0, 0});
    lathe l = {.skin = s,
               .map = {product(&map, (mat3){x, y, vec3_cross(x, y)}), origin},
               .out = is_ball ? 0 : -vec3_dot(unit, x),
               .up = vec3_dot(unit, y),
               .offset = -height_over(cut, origin) / length};
    l.area_map = area_map_of(&l.map.rotation);
    if (is_ball) {
        visit_stretch(&l,
                      (stretch){.levels = {-c.radii[0], c.radii[0]}, .ball_radius = c.radii[0]});
    } else {
        visit_profile(&l, &c);
    }
    return shadow_area(&c, mat3_unapply(&l.area_map, s->flow));
}
