#include "collide/triangle.h"

#include "collide/axis.h"

static vec3 vertex_of(const triangle_view *view, uint32_t index) {
    return vec3_sub(view->mesh->vertices[index], view->origin);
}

void triangle_load(const triangle_view *view, convex *out_triangle) {
    const uint32_t *corners = view->triangle->corners;
    *out_triangle = (convex){.corners = {vertex_of(view, corners[0]), vertex_of(view, corners[1]),
                                         vertex_of(view, corners[2])},
                             .corner_count = 3};
}

void triangle_measure_plane(const convex_pair *pair, vec3 center, triangle_view *view) {
    const vec3 *p = pair->b.corners;
    const transform *place = &pair->b_in_a;
    const vec3 wound =
        vec3_normalize_or(vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0])), (vec3){0, 1, 0});
    const bool is_above = vec3_dot(wound, vec3_sub(transform_unapply(place, center), p[0])) > 0;
    const vec3 down = is_above ? vec3_negate(wound) : wound;
    const vec3 normal = mat3_apply(&place->rotation, down);
    const curved *round = pair->a.curved;
    const uint32_t vertex = round ? 0 : convex_support(&pair->a, normal, 0);
    const vec3 point = round ? double3_round(curved_support(round, double3_from(normal)))
                             : convex_vertex(&pair->a, vertex);
    const vec3 lowest = transform_unapply(place, point);

    const wide3 starts = wide3_set(p[0], p[1], p[2], p[2]);
    const wide3 edges = wide3_sub(wide3_set(p[1], p[2], p[0], p[0]), starts);
    const wide outside =
        wide3_dot(wide3_cross(wide3_sub(wide3_splat(lowest), starts), edges), wide3_splat(wound));

    const float gap = vec3_dot(vec3_sub(p[0], lowest), down) - pair->a.radius;
    view->plane =
        (pair_axis){normal, gap, !wide_any(wide_less(wide_zero(), outside)), point, vertex, 0};
}

bool triangle_is_hollow(const convex_pair *pair, const triangle_view *view) {
    const vec3 down = mat3_unapply(&pair->b_in_a.rotation, view->plane.normal);
    for (uint32_t i = 0; i < 3; ++i) {
        const uint32_t far_corner = view->triangle->wings[i];
        if (far_corner == NONE) return false;
        const vec3 wing = vec3_sub(vertex_of(view, far_corner), pair->b.corners[i]);
        if (vec3_dot(wing, down) > 1e-5f * vec3_length(wing)) return false;
    }
    return true;
}

pair_axis triangle_axis(const convex_pair *pair, const triangle_view *view, float cutoff) {
    if (view->plane.has_point || view->plane.gap > cutoff) return view->plane;

    // The search starts from the whole triangle and a's lowest vertex, which is often the answer.
    axis_cache cache = {.normal = view->plane.normal, .gap = float_min(view->plane.gap, 0)};
    for (uint32_t i = 0; i < 3; ++i) gjk_cache_add(&cache.simplex, view->plane.vertex_a, i);
    pair_axis axis = find_nearest(pair, cutoff, &cache);
    // A searched normal is only good to about 1e-3, which a wheel would feel at every seam.
    const bool is_flat = pair->a.curved && vec3_dot(axis.normal, view->plane.normal) > 1 - 2e-6f;
    if (is_flat) axis.normal = view->plane.normal;
    return axis;
}

/// Whether a line that leaves the surface's nearest point rises toward a, by more than rounding.
static bool rises(vec3 line, vec3 toward_a) {
    const float slack = 1e-3f; // rad
    return vec3_dot(line, toward_a) > slack * vec3_length(line);
}

/// Whether no edge rises from a vertex.
static bool is_summit(const mesh *m, uint32_t vertex, vec3 toward_a) {
    for (uint32_t i = m->fan_starts[vertex]; i < m->fan_starts[vertex + 1]; ++i) {
        const uint32_t *corners = m->triangles[m->fans[i]].corners;
        for (int k = 0; k < 3; ++k) {
            if (rises(vec3_sub(m->vertices[corners[k]], m->vertices[vertex]), toward_a))
                return false;
        }
    }
    return true;
}

/// Whether, at the edge or corner that faces a, a neighbour leans toward a more than it does. Along
/// an edge only the neighbour across it counts. At a corner, the two neighbours can lean that way
/// and yet both fall from it, so there it takes the whole fan to tell.
static bool is_covered(const convex_pair *pair, const triangle_view *view, vec3 normal) {
    const float level = 5e-3f; // rad
    const vec3 toward_a = mat3_unapply(&pair->b_in_a.rotation, vec3_negate(normal));
    const vec3 *p = pair->b.corners;
    const uint32_t top = convex_support(&pair->b, toward_a, 0);
    bool is_on_edge = false, has_leaning_neighbor = false;
    for (uint32_t i = 0; i < 3; ++i) {
        const uint32_t j = (i + 1) % 3, far_corner = view->triangle->wings[i];
        if (i != top && j != top) continue;
        const vec3 edge = vec3_normalize_or(vec3_sub(p[j], p[i]), vec3_zero());
        const bool is_level = fabsf(vec3_dot(edge, toward_a)) < level;
        is_on_edge |= is_level;
        if (far_corner == NONE) continue;
        const vec3 wing = vec3_sub(vertex_of(view, far_corner), p[i]);
        if (!rises(vec3_add_scaled(wing, edge, -vec3_dot(wing, edge)), toward_a)) continue;
        if (is_level) return true;
        has_leaning_neighbor = true;
    }
    return has_leaning_neighbor && !is_on_edge &&
           !is_summit(view->mesh, view->triangle->corners[top], toward_a);
}

static bool is_deeper(const patch *p, float depth) {
    for (uint32_t i = 0; i < p->count; ++i) {
        if (p->points[i].gap < -depth) return true;
    }
    return false;
}

void triangle_patch(const convex_pair *pair, const triangle_view *view, const pair_axis *axis,
                    float margin, patch *out_patch) {
    if (view->plane.has_point || !is_covered(pair, view, axis->normal)) {
        patch_build(pair, axis, margin, out_patch);
        return;
    }
    patch_build(pair, &view->plane, margin, out_patch);
    // A shape that reaches past the plane beside the triangle, not through it, does not overlap it.
    if (axis->gap > 0 && is_deeper(out_patch, GRAZE * pair->size)) out_patch->count = 0;
}
