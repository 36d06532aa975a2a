#include "collide/simplex.h"

#include "math/double3.h"

// This works in doubles. Beside a floor 400 m wide, a simplex is a sliver whose volume floats
// cannot even give the sign of.

typedef struct {
    double3 point;
    float weights[4]; ///< By place in the simplex. Zero for a vertex that is not needed.
} nearest;

static double3 point_at(const simplex *s, int i) { return double3_from(s->vertices[i].point); }

static nearest nearest_on_edge(const simplex *s, int i, int j) {
    const double3 p = point_at(s, i), q = point_at(s, j), along = double3_sub(q, p);
    const double toward_q = -double3_dot(p, along), toward_p = double3_dot(q, along);
    nearest result = {0};
    if (toward_q <= 0 || toward_p <= 0) {
        result.point = toward_q <= 0 ? p : q;
        result.weights[toward_q <= 0 ? i : j] = 1;
        return result;
    }
    const double inverse = 1 / (toward_p + toward_q);
    result.point = double3_scale(double3_cross(along, double3_cross(p, along)), inverse);
    result.weights[i] = (float)(toward_p * inverse);
    result.weights[j] = (float)(toward_q * inverse);
    return result;
}

static void keep_nearer(nearest *best, nearest other) {
    if (double3_length_squared(other.point) < double3_length_squared(best->point)) *best = other;
}

static const nearest FAR_AWAY = {{1e30, 0, 0}, {1, 0, 0, 0}};

static nearest nearest_on_triangle(const simplex *s, int i, int j, int k) {
    const double3 p = point_at(s, i), q = point_at(s, j), r = point_at(s, k);
    const double3 pq = double3_sub(q, p), qr = double3_sub(r, q), rp = double3_sub(p, r);
    const double3 normal = double3_cross(pq, qr);
    // Each corner weighs as much as the triangle that the origin makes with the opposite edge.
    const double at_p = double3_dot(normal, double3_cross(q, qr));
    const double at_q = double3_dot(normal, double3_cross(r, rp));
    const double at_r = double3_dot(normal, double3_cross(p, pq));
    if (at_p > 0 && at_q > 0 && at_r > 0) {
        const double inverse = 1 / (at_p + at_q + at_r);
        nearest result = {.point = double3_scale(normal, double3_dot(normal, p) * inverse)};
        result.weights[i] = (float)(at_p * inverse);
        result.weights[j] = (float)(at_q * inverse);
        result.weights[k] = (float)(at_r * inverse);
        return result;
    }
    nearest best = FAR_AWAY;
    if (at_p <= 0) keep_nearer(&best, nearest_on_edge(s, j, k));
    if (at_q <= 0) keep_nearer(&best, nearest_on_edge(s, k, i));
    if (at_r <= 0) keep_nearer(&best, nearest_on_edge(s, i, j));
    return best;
}

// The last vertex was found beyond the face of the other three, on the origin's side, so only the
// faces through it can be nearest.
static nearest nearest_on_tetrahedron(const simplex *s) {
    const double3 apex = point_at(s, 3);
    const double3 edges[3] = {double3_sub(point_at(s, 0), apex), double3_sub(point_at(s, 1), apex),
                              double3_sub(point_at(s, 2), apex)};
    const double volume = double3_dot(double3_cross(edges[0], edges[1]), edges[2]);
    nearest best = FAR_AWAY;
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const double side = double3_dot(double3_cross(edges[i], edges[j]), apex);
        if (volume > 0 ? side < 0 : volume < 0 && side > 0) continue;
        inside = false;
        keep_nearer(&best, nearest_on_triangle(s, i, j, 3));
    }
    return inside ? (nearest){{0, 0, 0}, {0.25f, 0.25f, 0.25f, 0.25f}} : best;
}

vec3 simplex_reduce(simplex *s) {
    const nearest found = s->count == 1   ? (nearest){point_at(s, 0), {1, 0, 0, 0}}
                          : s->count == 2 ? nearest_on_edge(s, 0, 1)
                          : s->count == 3 ? nearest_on_triangle(s, 0, 1, 2)
                                          : nearest_on_tetrahedron(s);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s->count; ++i) {
        s->vertices[kept] = s->vertices[i];
        s->weights[kept] = found.weights[i];
        kept += found.weights[i] != 0;
    }
    s->count = kept;
    return double3_round(found.point);
}

vec3 simplex_point_a(const simplex *s, const convex_pair *pair) {
    // From the first vertex, so that a point which they all share comes out exactly.
    const vec3 first = convex_vertex(&pair->a, s->vertices[0].a);
    vec3 point = first;
    for (uint32_t i = 1; i < s->count; ++i) {
        const vec3 other = convex_vertex(&pair->a, s->vertices[i].a);
        point = vec3_add_scaled(point, vec3_sub(other, first), s->weights[i]);
    }
    return point;
}
