#include "collide/sat.h"
#include "collide/segment.h"

// The fifteen axes of two boxes, three at a time. Along a unit axis n, boxes whose centres are t
// apart leave the gap |t . n| - Σ aᵢ |xᵢ . n| - Σ bⱼ |uⱼ . n|, where a and b are their half
// extents, x the first box's axes and u the second's. The fourth lane repeats the third.

typedef struct {
    int lane;
    float gap;
} widest;

static widest widest_lane(wide gaps) {
    const wide most = wide_spread_max(gaps);
    return (widest){first_lane(wide_bits(wide_equal(gaps, most)) | 4), wide_lane(most, 0)};
}

static wide3 wide3_abs(wide3 a) { return (wide3){wide_abs(a.x), wide_abs(a.y), wide_abs(a.z)}; }

static vec3 unit_axis(int axis) { return (vec3){axis == 0, axis == 1, axis == 2}; }

static vec3 toward(vec3 axis, vec3 target) {
    return vec3_dot(axis, target) < 0 ? vec3_negate(axis) : axis;
}

/// The ends of the edge along `axis` that lies farthest toward `direction`.
static point_pair farthest_edge(vec3 half, int axis, vec3 direction) {
    const vec3 corner = {direction.x < 0 ? -half.x : half.x, direction.y < 0 ? -half.y : half.y,
                         direction.z < 0 ? -half.z : half.z};
    return (point_pair){corner, vec3_add_scaled(corner, vec3_mul(corner, unit_axis(axis)), -2)};
}

static pair_axis edge_axis(const convex_pair *pair, int axis_a, widest edge_b) {
    const transform *place = &pair->b_in_a;
    const vec3 along_b = mat3_apply(&place->rotation, unit_axis(edge_b.lane));
    const vec3 across = vec3_normalize_or(vec3_cross(unit_axis(axis_a), along_b), unit_axis(1));
    const vec3 normal = toward(across, place->translation);
    const point_pair a = farthest_edge(pair->a.half_extents, axis_a, normal);
    const point_pair b = farthest_edge(pair->b.half_extents, edge_b.lane,
                                       mat3_unapply(&place->rotation, vec3_negate(normal)));
    const point_pair nearest =
        segments_nearest(a.a, a.b, transform_apply(place, b.a), transform_apply(place, b.b));
    return (pair_axis){normal,
                       edge_b.gap,
                       true,
                       nearest.a,
                       convex_support(&pair->a, normal, 0),
                       pair_support_b(pair, normal, 0)};
}

/// The gaps across one edge of a and each edge of b. `p` and `q` are the other two axes of a: the
/// parts of b's axes along them, and the offset and a's half extent on each.
static wide edge_gaps(wide along, wide u_p, wide u_q, float t_p, float t_q, float a_p, float a_q,
                      wide half_b) {
    const wide distance = wide_abs(wide_sub(wide_scale(u_p, t_q), wide_scale(u_q, t_p)));
    const wide reach_a = wide_add(wide_scale(wide_abs(u_q), a_p), wide_scale(wide_abs(u_p), a_q));
    const wide lean = wide_abs(along);
    const wide reach_b = wide_add(
        wide_mul(WIDE_SHUFFLE(half_b, half_b, 1, 2, 0, 0), WIDE_SHUFFLE(lean, lean, 2, 0, 1, 1)),
        wide_mul(WIDE_SHUFFLE(half_b, half_b, 2, 0, 1, 1), WIDE_SHUFFLE(lean, lean, 1, 2, 0, 0)));
    const wide sine = wide_sqrt(wide_add_mul(wide_mul(u_p, u_p), u_q, u_q));
    const wide gaps = wide_div(wide_sub(distance, wide_add(reach_a, reach_b)), sine);
    // Nearly parallel edges have no axis of their own, and the faces cover them.
    return wide_select(wide_less(wide_splat(0.005f), sine), gaps, wide_splat(-FLT_MAX));
}

pair_axis sat_boxes(const convex_pair *pair, float cutoff) {
    const mat3 *r = &pair->b_in_a.rotation;
    const vec3 t = pair->b_in_a.translation, a = pair->a.half_extents, b = pair->b.half_extents;
    const wide3 axes_b = wide3_set(r->x, r->y, r->z, r->z);
    const wide3 axes_a = {row_from(r->x, r->x.z), row_from(r->y, r->y.z), row_from(r->z, r->z.z)};
    const wide half_a = row_from(a, a.z), half_b = row_from(b, b.z);

    const wide reach_b = wide3_dot(wide3_abs(axes_a), wide3_splat(b));
    const widest face_a =
        widest_lane(wide_sub(wide_sub(wide_abs(row_from(t, t.z)), half_a), reach_b));
    const wide reach_a = wide3_dot(wide3_abs(axes_b), wide3_splat(a));
    const widest face_b = widest_lane(
        wide_sub(wide_sub(wide_abs(wide3_dot(axes_b, wide3_splat(t))), half_b), reach_a));
    const bool on_b = face_b.gap > face_a.gap;
    const vec3 normal = on_b ? wide3_lane(axes_b, face_b.lane) : unit_axis(face_a.lane);
    const pair_axis face = {.normal = toward(normal, t), .gap = on_b ? face_b.gap : face_a.gap};
    if (face.gap > cutoff) return face;

    const wide gaps[3] = {edge_gaps(axes_b.x, axes_b.y, axes_b.z, t.y, t.z, a.y, a.z, half_b),
                          edge_gaps(axes_b.y, axes_b.z, axes_b.x, t.z, t.x, a.z, a.x, half_b),
                          edge_gaps(axes_b.z, axes_b.x, axes_b.y, t.x, t.y, a.x, a.y, half_b)};
    const widest edge = widest_lane(wide_max(wide_max(gaps[0], gaps[1]), gaps[2]));
    if (!(edge.gap > face.gap + FACE_PREFERENCE * pair->size)) return face;
    const int axis_a = wide_lane(gaps[0], edge.lane) == edge.gap   ? 0
                       : wide_lane(gaps[1], edge.lane) == edge.gap ? 1
                                                                   : 2;
    return edge_axis(pair, axis_a, edge);
}
