#include "forces/skin.h"

/// Near a focus, the longest edge of a triangle as a share of the range.
#define GRAIN 0.25f

// The middles of a triangle's edges, with a third of its area each, integrate any quadratic.
static void visit_triangle(skin *s, vec3 a, vec3 b, vec3 c) {
    const vec3 ab = vec3_lerp(a, b, 0.5f), bc = vec3_lerp(b, c, 0.5f), ca = vec3_lerp(c, a, 0.5f);
    const vec3 area = vec3_scale(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), 1.0f / 6);
    if (vec3_is_zero(area)) return;
    skin_visit(s, ab, area);
    skin_visit(s, bc, area);
    skin_visit(s, ca, area);
}

/// Halves the longest edge until the triangle is small, or out of range.
static void refine_triangle(skin *s, vec3 a, vec3 b, vec3 c) { // NOLINT(misc-no-recursion)
    const vec3 corners[5] = {a, b, c, a, b}, *from = corners;
    float longest = 0;
    for (int i = 0; i < 3; ++i) {
        const float length = vec3_length(vec3_sub(corners[i + 1], corners[i]));
        if (length > longest) longest = length, from = &corners[i];
    }
    if (vec3_length(vec3_sub(a, s->focus)) > s->range + longest) return;
    if (longest <= float_max(GRAIN * s->range, 16 * FLT_EPSILON * vec3_length(a))) {
        visit_triangle(s, a, b, c);
        return;
    }
    const vec3 middle = vec3_lerp(from[0], from[1], 0.5f);
    refine_triangle(s, from[0], middle, from[2]);
    refine_triangle(s, middle, from[1], from[2]);
}

/// What a plane leaves of a triangle is one triangle or two, which go on to the next plane.
static void cut_triangle(skin *s, const vec3 corners[3],
                         uint32_t cut) { // NOLINT(misc-no-recursion)
    if (cut == s->cut_count) {
        (s->range > 0 ? refine_triangle : visit_triangle)(s, corners[0], corners[1], corners[2]);
        return;
    }
    float heights[3];
    for (int i = 0; i < 3; ++i) heights[i] = height_over(s->cuts[cut], corners[i]);
    vec3 kept[4];
    int count = 0;
    for (int i = 0; i < 3; ++i) {
        const int next = (i + 1) % 3;
        if (heights[i] <= 0) kept[count++] = corners[i];
        if ((heights[i] <= 0) == (heights[next] <= 0)) continue;
        const float share = heights[i] / (heights[i] - heights[next]);
        kept[count++] = vec3_lerp(corners[i], corners[next], share);
    }
    for (int i = 2; i < count; ++i)
        cut_triangle(s, (vec3[]){kept[0], kept[i - 1], kept[i]}, cut + 1);
}

static void walk_hull(skin *s, const hull *h, const transform *placement) {
    for (uint32_t face = 0; face < h->face_count; ++face) {
        vec3 corners[3];
        uint32_t edge = h->face_edges[face], count = 0;
        do {
            const vec3 vertex = h->vertices[h->edges[edge].origin];
            corners[uint_min(count, 2)] = transform_apply(placement, vertex);
            if (++count > 2) {
                cut_triangle(s, corners, 0);
                corners[1] = corners[2];
            }
            edge = h->edges[edge].next;
        } while (edge != h->face_edges[face]);
    }
}

void skin_walk(skin *s, const shape *solid, const transform *placement) {
    s->presented = 0;
    s->correction = 1;
    if (solid->hull) {
        walk_hull(s, solid->hull, placement);
        return;
    }
    const float truly = skin_walk_round(s, solid, placement);
    if (s->cut_count == 0 && s->presented > 0) s->correction = truly / s->presented;
}
