#include "collide/simplex.h"

// The nearest point is always found by projection, not from the weights: beside a floor 200 m wide
// the weights would lose the direction of a point a few millimetres away.

typedef struct {
    vec3 point;
    float weights[4]; ///< By place in the simplex. Zero for a vertex that is not needed.
} nearest;

static nearest nearest_on_edge(const simplex *s, int i, int j) {
    const vec3 p = s->vertices[i].point, q = s->vertices[j].point, along = vec3_sub(q, p);
    const float toward_q = -vec3_dot(p, along), toward_p = vec3_dot(q, along);
    nearest result = {0};
    if (toward_q <= 0 || toward_p <= 0) {
        result.point = toward_q <= 0 ? p : q;
        result.weights[toward_q <= 0 ? i : j] = 1;
        return result;
    }
    const float inverse = 1 / (toward_p + toward_q);
    result.point = vec3_scale(vec3_cross(along, vec3_cross(p, along)), inverse);
    result.weights[i] = toward_p * inverse;
    result.weights[j] = toward_q * inverse;
    return result;
}

static void keep_nearer(nearest *best, nearest other) {
    if (vec3_length_squared(other.point) < vec3_length_squared(best->point)) *best = other;
}

static const nearest FAR_AWAY = {{1e18f, 0, 0}, {1, 0, 0, 0}};

static nearest nearest_on_triangle(const simplex *s, int i, int j, int k) {
    const vec3 p = s->vertices[i].point, q = s->vertices[j].point, r = s->vertices[k].point;
    const vec3 pq = vec3_sub(q, p), qr = vec3_sub(r, q), rp = vec3_sub(p, r);
    const vec3 normal = vec3_normalize_or(vec3_cross(pq, qr), vec3_zero());
    // Each corner weighs as much as the triangle that the origin makes with the opposite edge.
    const float at_p = vec3_dot(normal, vec3_cross(q, qr));
    const float at_q = vec3_dot(normal, vec3_cross(r, rp));
    const float at_r = vec3_dot(normal, vec3_cross(p, pq));
    if (at_p > 0 && at_q > 0 && at_r > 0) {
        const float inverse = 1 / (at_p + at_q + at_r);
        nearest result = {.point = vec3_scale(normal, vec3_dot(normal, p))};
        result.weights[i] = at_p * inverse;
        result.weights[j] = at_q * inverse;
        result.weights[k] = at_r * inverse;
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
    const vec3 apex = s->vertices[3].point;
    const vec3 edges[3] = {vec3_sub(s->vertices[0].point, apex),
                           vec3_sub(s->vertices[1].point, apex),
                           vec3_sub(s->vertices[2].point, apex)};
    const float volume = vec3_dot(vec3_cross(edges[0], edges[1]), edges[2]);
    nearest best = FAR_AWAY;
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const float side = vec3_dot(vec3_cross(edges[i], edges[j]), apex);
        if (volume > 0 ? side < 0 : volume < 0 && side > 0) continue;
        inside = false;
        keep_nearer(&best, nearest_on_triangle(s, i, j, 3));
    }
    return inside ? (nearest){vec3_zero(), {0.25f, 0.25f, 0.25f, 0.25f}} : best;
}

vec3 simplex_reduce(simplex *s) {
    const nearest found = s->count == 1   ? (nearest){s->vertices[0].point, {1, 0, 0, 0}}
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
    return found.point;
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
