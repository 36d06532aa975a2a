#include "decompose/solid.h"

#include "shape/mesh_raycast.h"
#include "shape/mesh_tree.h"

// Knuth's MMIX generator.
float solid_random(solid *s) {
    s->seed = s->seed * 6364136223846793005u + 1442695040888963407u;
    return (float)(s->seed >> 40) * 0x1p-24f;
}

// Marsaglia 1972: a point of the unit disc maps evenly onto the sphere.
vec3 solid_random_direction(solid *s) {
    for (;;) {
        const float u = 2 * solid_random(s) - 1, v = 2 * solid_random(s) - 1;
        const float squared = u * u + v * v;
        if (squared >= 1) continue;
        const float scale = 2 * sqrtf(1 - squared);
        return (vec3){u * scale, v * scale, 1 - 2 * squared};
    }
}

vec3 solid_random_point(solid *s, const vec3 *vertices, const uint32_t corners[3]) {
    const vec3 on_edge = vec3_lerp(vertices[corners[1]], vertices[corners[2]], solid_random(s));
    return vec3_lerp(vertices[corners[0]], on_edge, sqrtf(solid_random(s)));
}

double3 area_normal_of(const vec3 *vertices, const uint32_t corners[3]) {
    return double3_area_normal(double3_from(vertices[corners[0]]),
                               double3_from(vertices[corners[1]]),
                               double3_from(vertices[corners[2]]));
}

vec3 solid_normal(const solid *s, uint32_t triangle) {
    const double3 normal = area_normal_of(s->mesh->vertices, s->mesh->triangles[triangle].corners);
    return double3_round(double3_normalize(normal));
}

// A ray that escapes started in the air, and one that meets the back of a triangle started in the
// solid. One that meets a front tells nothing, as that may be a part within a part. Where there are
// leaks a ray may lie, so the vote needs a lead.
bool solid_contains(solid *s, vec3 point) {
    enum { MAX_RAYS = 12 };
    const int lead = s->has_leaks ? 3 : 1;
    int votes = 0;
    for (int i = 0; i < MAX_RAYS && votes < lead && votes > -lead; ++i) {
        const vec3 direction = solid_random_direction(s);
        float distance = FLT_MAX;
        const uint32_t hit = mesh_first_hit(s->mesh, point, direction, &distance);
        if (hit == NONE) {
            --votes;
        } else if (!solid_is_sheet(s, hit) && vec3_dot(solid_normal(s, hit), direction) > 0) {
            ++votes;
        }
    }
    return votes > 0;
}

// From a point to the nearest of a triangle: on an edge that it is beyond, or else on the face.
static vec3 offset_to_triangle(const mesh *m, uint32_t triangle, vec3 point) {
    vec3 corners[3], nearest = vec3_zero();
    for (int i = 0; i < 3; ++i) {
        corners[i] = vec3_sub(m->vertices[m->triangles[triangle].corners[i]], point);
    }
    const vec3 normal = vec3_normalize_or(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])),
        vec3_zero());
    float least = FLT_MAX;
    for (int i = 0; i < 3; ++i) {
        const vec3 from = corners[i], edge = vec3_sub(corners[(i + 1) % 3], from);
        if (vec3_dot(vec3_cross(from, edge), normal) > 0) continue;
        const float share = -vec3_dot(from, edge) / (vec3_length_squared(edge) + FLT_MIN);
        const vec3 offset = vec3_add_scaled(from, edge, float_clamp(share, 0, 1));
        if (vec3_length_squared(offset) >= least) continue;
        least = vec3_length_squared(offset);
        nearest = offset;
    }
    return least < FLT_MAX ? nearest : vec3_scale(normal, vec3_dot(normal, corners[0]));
}

static wide gap_outside(wide low, wide high, float at) {
    const wide point = wide_splat(at);
    return wide_max(wide_max(wide_sub(low, point), wide_sub(point, high)), wide_zero());
}

float solid_distance(const solid *s, vec3 point, float enough, vec3 *out_nearest) {
    struct {
        uint32_t child;
        float squared;
    } stack[MESH_STACK_SIZE];
    stack[0].child = 0;
    stack[0].squared = 0;
    float least = FLT_MAX;
    for (uint32_t waiting = 1; waiting > 0 && least > enough * enough;) {
        const uint32_t child = stack[--waiting].child, base = waiting;
        if (stack[waiting].squared >= least) continue;
        if (child_is_leaf(child)) {
            for (uint32_t i = leaf_first(child); i < leaf_end(child); ++i) {
                const vec3 offset = offset_to_triangle(s->mesh, i, point);
                if (vec3_length_squared(offset) >= least) continue;
                least = vec3_length_squared(offset);
                *out_nearest = vec3_add(point, offset);
            }
            continue;
        }
        const mesh_node *node = &s->mesh->nodes[child_node(child)];
        const wide3 gap = {gap_outside(node->min.x, node->max.x, point.x),
                           gap_outside(node->min.y, node->max.y, point.y),
                           gap_outside(node->min.z, node->max.z, point.z)};
        float squared[LANES];
        wide_store(squared, wide3_dot(gap, gap));
        for (int lane = 0; lane < LANES; ++lane) {
            if (squared[lane] >= least) continue;
            uint32_t at = waiting++; // The nearest goes on top.
            for (; at > base && stack[at - 1].squared < squared[lane]; --at) {
                stack[at] = stack[at - 1];
            }
            stack[at].child = node->children[lane];
            stack[at].squared = squared[lane];
        }
    }
    return sqrtf(least);
}
