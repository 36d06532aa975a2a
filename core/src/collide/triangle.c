#include "collide/triangle.h"

#include "collide/axis.h"

void triangle_load(const mesh *m, uint32_t index, vec3 origin, convex *out_triangle,
                   triangle_neighbors *out_neighbors) {
    const mesh_triangle *t = &m->triangles[index];
    *out_triangle = (convex){.corner_count = 3};
    for (int i = 0; i < 3; ++i) {
        const bool has_wing = t->wings[i] != NONE;
        out_triangle->corners[i] = vec3_sub(m->vertices[t->corners[i]], origin);
        out_neighbors->has_wing[i] = has_wing;
        out_neighbors->wings[i] = vec3_sub(m->vertices[has_wing ? t->wings[i] : 0], origin);
    }
}

pair_axis triangle_plane_axis(const convex_pair *pair, vec3 center) {
    const vec3 p[3] = {pair_vertex_b(pair, 0), pair_vertex_b(pair, 1), pair_vertex_b(pair, 2)};
    const vec3 edges[3] = {vec3_sub(p[1], p[0]), vec3_sub(p[2], p[1]), vec3_sub(p[0], p[2])};
    const vec3 wound = vec3_normalize_or(vec3_cross(edges[0], edges[1]), (vec3){0, 1, 0});
    const vec3 normal = vec3_dot(wound, vec3_sub(p[0], center)) < 0 ? vec3_negate(wound) : wound;
    const uint32_t vertex = convex_support(&pair->a, normal, 0);
    const vec3 point = convex_vertex(&pair->a, vertex);
    bool is_over = true;
    for (int i = 0; i < 3; ++i) {
        is_over &= vec3_dot(vec3_cross(edges[i], vec3_sub(point, p[i])), wound) >= 0;
    }
    const float gap = vec3_dot(vec3_sub(p[0], point), normal) - pair->a.radius;
    return (pair_axis){normal, gap, is_over, point, vertex, 0};
}

pair_axis triangle_axis(const convex_pair *pair, const pair_axis *plane_axis, float cutoff) {
    if (plane_axis->has_point || plane_axis->gap > cutoff) return *plane_axis;
    // The search starts from the whole triangle and a's lowest vertex, which is often the answer.
    const uint32_t lowest = plane_axis->vertex_a;
    axis_cache cache = {.simplex = {{lowest, lowest, lowest}, {0, 1, 2}, 3},
                        .normal = plane_axis->normal,
                        .gap = float_min(plane_axis->gap, 0)};
    return find_nearest(pair, cutoff, &cache);
}

/// Whether, at the edge or corner that faces a, a neighbour leans toward a more than it does.
static bool is_covered(const convex_pair *pair, const triangle_neighbors *neighbors, vec3 normal) {
    const float slack = 1e-3f; // rad
    const vec3 toward_a = mat3_unapply(&pair->b_in_a.rotation, vec3_negate(normal));
    const vec3 *p = pair->b.corners;
    const uint32_t top = convex_support(&pair->b, toward_a, 0);
    for (uint32_t i = 0; i < 3; ++i) {
        const uint32_t j = (i + 1) % 3;
        if (!neighbors->has_wing[i] || (i != top && j != top)) continue;
        const vec3 edge = vec3_normalize_or(vec3_sub(p[j], p[i]), vec3_zero());
        const vec3 wing = vec3_sub(neighbors->wings[i], p[i]);
        const vec3 across = vec3_add_scaled(wing, edge, -vec3_dot(wing, edge));
        if (vec3_dot(across, toward_a) > slack * vec3_length(across)) return true;
    }
    return false;
}

void triangle_patch(const convex_pair *pair, const triangle_neighbors *neighbors,
                    const pair_axis *plane_axis, const pair_axis *axis, float margin,
                    patch *out_patch) {
    if (plane_axis->has_point || !is_covered(pair, neighbors, axis->normal)) {
        patch_build(pair, axis, margin, out_patch);
        return;
    }
    patch_build(pair, plane_axis, margin, out_patch);
    // A shape that reaches past the plane beside the triangle, not through it, does not overlap it.
    const float deepest = axis->gap > 0 ? -GRAZE * pair->size : -FLT_MAX;
    for (uint32_t i = 0; i < out_patch->count; ++i) {
        if (out_patch->points[i].gap < deepest) out_patch->count = 0;
    }
}
