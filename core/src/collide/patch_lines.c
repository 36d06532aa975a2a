// Where straight sides touch: those of capsules, cylinders and cones.
#include "collide/patch_points.h"
#include "collide/segment.h"

/// The cosine between lines that lie side by side.
#define ALONGSIDE 0.98f

void find_capsule_points(const convex_pair *pair, vec3 normal, candidates *found) {
    const vec3 b0 = pair_vertex_b(pair, 0), b1 = pair_vertex_b(pair, 1);
    const float half = pair->a.half_extents.y;
    const float low = float_max(float_min(b0.y, b1.y), -half);
    const float high = float_min(float_max(b0.y, b1.y), half);
    if (fabsf(pair->b_in_a.rotation.y.y) < ALONGSIDE || high - low < GRAZE * pair->size) return;
    for (int end = 0; end < 2; ++end) {
        const vec3 on_a = {0, end == 0 ? low : high, 0};
        const vec3 on_b = vec3_lerp(b0, b1, segment_nearest(b0, vec3_sub(b1, b0), on_a));
        const vec3 between = vec3_sub(on_b, on_a);
        const float distance = vec3_length(between);
        if (vec3_dot(between, normal) < 0.9f * distance) continue;
        found->points[found->count++] = (patch_point){on_a, distance};
    }
}

// The capsule's surface is a radius r from its core, at right angles. Where the core leans by θ,
// that is r / cos θ along the normal, unless the ball at the low end, d away, is met first.
void lean_capsule_points(const convex_pair *pair, vec3 normal, candidates *found) {
    const bool is_a = pair->a.corner_count == 2;
    const vec3 toward = is_a ? normal : vec3_negate(normal);
    const vec3 along = is_a ? (vec3){0, 1, 0} : pair->b_in_a.rotation.y;
    const vec3 center = is_a ? vec3_zero() : pair->b_in_a.translation;
    const float half = (is_a ? &pair->a : &pair->b)->half_extents.y, r = pair_radius(pair);
    const float lean = vec3_dot(along, toward), sine = fabsf(lean),
                cosine_squared = 1 - lean * lean;
    if (0.5f * sine * sine < 0.1f * GRAZE) return;
    for (uint32_t i = 0; i < found->count; ++i) {
        patch_point *p = &found->points[i];
        const vec3 on_core = vec3_add_scaled(p->position, normal, is_a ? 0 : p->gap);
        const float d =
            half - (lean < 0 ? -1.0f : 1.0f) * vec3_dot(vec3_sub(on_core, center), along);
        const float depth = r * r * sine * sine < d * d * cosine_squared
                                ? r / sqrtf(cosine_squared)
                                : d * sine + sqrtf(float_max(r * r - d * d * cosine_squared, 0));
        p->gap -= depth - r;
        if (is_a) p->position = vec3_add_scaled(p->position, normal, depth - r);
    }
}

/// A segment itself, or the edge of a polygon whose lower end is highest along `up`.
static point_pair highest_line(const feature *f, vec3 up) {
    point_pair best = {f->points[0], f->points[1]};
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < f->count; ++i) {
        const point_pair edge = {f->points[i], f->points[(i + 1) % f->count]};
        const float height = float_min(vec3_dot(edge.a, up), vec3_dot(edge.b, up));
        if (height > most) best = edge;
        most = float_max(most, height);
    }
    return best;
}

/// The point of a line that is at `place` along a direction.
static vec3 point_at(point_pair line, vec3 along, float place) {
    const float from = vec3_dot(line.a, along), to = vec3_dot(line.b, along);
    return vec3_lerp(line.a, line.b, (place - from) / (to - from));
}

// Sides that cross at a small angle are x apart sideways at the ends of their stretch. Curved with
// radii that sum to R, they are there x² / 2R farther apart than their lines are.
void find_line_points(const convex_pair *pair, const feature *a, const feature *b, vec3 normal,
                      candidates *found) {
    const point_pair line_a = highest_line(a, normal),
                     line_b = highest_line(b, vec3_negate(normal));
    const vec3 span_a = vec3_sub(line_a.b, line_a.a), span_b = vec3_sub(line_b.b, line_b.a);
    const vec3 across = vec3_normalize_or(vec3_cross(normal, span_a), vec3_zero());
    const vec3 along = vec3_cross(across, normal);
    if (fabsf(vec3_dot(along, span_a)) <= ALONGSIDE * vec3_length(span_a) ||
        fabsf(vec3_dot(along, span_b)) <= ALONGSIDE * vec3_length(span_b)) {
        return;
    }
    const float b0 = vec3_dot(line_b.a, along), b1 = vec3_dot(line_b.b, along);
    const float low = float_max(float_min(b0, b1), vec3_dot(line_a.a, along));
    const float high = float_min(float_max(b0, b1), vec3_dot(line_a.b, along));
    if (high - low < GRAZE * pair->size) return;
    for (int end = 0; end < 2; ++end) {
        const vec3 on_a = point_at(line_a, along, end ? high : low);
        const vec3 on_b = point_at(line_b, along, end ? high : low), between = vec3_sub(on_b, on_a);
        const float girth_a = convex_girth(&pair->a, on_a);
        const float girth =
            girth_a + convex_girth(&pair->b, transform_unapply(&pair->b_in_a, on_b));
        const float aside = vec3_dot(between, across);
        if (fabsf(aside) > 0.12f * girth + 0.1f * GRAZE * pair->size) continue;
        const float slope = girth > 0 ? aside / girth : 0;
        const vec3 shift = vec3_add_scaled(across, normal, -0.5f * slope);
        found->points[found->count++] =
            (patch_point){vec3_add_scaled(on_a, shift, slope * girth_a),
                          vec3_dot(between, normal) + 0.5f * slope * aside};
    }
}
