#include "shape/mesh_raycast.h"

#include "math/double3.h"
#include "shape/mesh_walk.h"

// The ray as triangles see it: a sheared frame in which it runs from the origin along z.
typedef struct {
    double3 origin, x, y, z;
} ray_frame;

static ray_frame frame_of(vec3 origin, vec3 direction) {
    const double3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const vec3 size = vec3_abs(direction);
    const int k = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const int i = (k + 1) % 3, j = (k + 2) % 3;
    const double3 z = double3_scale(axes[k], 1.0 / vec3_at(direction, k));
    return (ray_frame){double3_from(origin), double3_add_scaled(axes[i], z, -vec3_at(direction, i)),
                       double3_add_scaled(axes[j], z, -vec3_at(direction, j)), z};
}

// x and y are rounded to floats, so that their products are exact in doubles.
FORCE_INLINE double3 project(const ray_frame *frame, vec3 vertex) {
    const double3 p = double3_sub(double3_from(vertex), frame->origin);
    return (double3){(float)double3_dot(p, frame->x), (float)double3_dot(p, frame->y),
                     double3_dot(p, frame->z)};
}

// How far along the ray it is hit, or a negative number. After Woop, Benthin and Wald (2013): a
// vertex projects to the same point for all its triangles, and the side of each edge is then found
// exactly, so there is no gap between them.
static double triangle_distance(const mesh *m, uint32_t triangle, const ray_frame *frame) {
    const uint32_t *corners = m->triangles[triangle].corners;
    const double3 a = project(frame, m->vertices[corners[0]]);
    const double3 b = project(frame, m->vertices[corners[1]]);
    const double3 c = project(frame, m->vertices[corners[2]]);
    const double u = b.x * c.y - b.y * c.x, v = c.x * a.y - c.y * a.x, w = a.x * b.y - a.y * b.x;
    const bool left = double_max(double_max(u, v), w) > 0;
    const bool right = double_min(double_min(u, v), w) < 0;
    if (left == right) return -1; // Beside it, or edge on.
    return (u * a.z + v * b.z + w * c.z) / (u + v + w);
}

static vec3 normal_against(const mesh *m, uint32_t triangle, vec3 direction) {
    const uint32_t *corners = m->triangles[triangle].corners;
    const double3 normal = double3_normalize(double3_area_normal(
        double3_from(m->vertices[corners[0]]), double3_from(m->vertices[corners[1]]),
        double3_from(m->vertices[corners[2]])));
    const vec3 rounded = double3_round(normal);
    return vec3_dot(rounded, direction) > 0 ? vec3_negate(rounded) : rounded;
}

uint32_t mesh_first_hit(const mesh *m, vec3 origin, vec3 direction, float *reach) {
    const ray_frame frame = frame_of(origin, direction);
    float limit = *reach;
    uint32_t nearest = NONE;

    mesh_walk walk;
    mesh_walk_begin(&walk, m, &(box_path){{origin, origin}, direction});
    for (uint32_t leaf; (leaf = mesh_walk_next_leaf(&walk, limit)) != NONE;) {
        for (uint32_t i = leaf_first(leaf); i < leaf_end(leaf); ++i) {
            const float distance = (float)triangle_distance(m, i, &frame);
            if (!(distance >= 0 && distance <= limit)) continue;
            limit = distance;
            nearest = i;
        }
    }
    *reach = limit;
    return nearest;
}

bool mesh_raycast(const mesh *m, vec3 origin, vec3 direction, float max_distance,
                  shape_hit *out_hit) {
    float limit = max_distance;
    const uint32_t nearest = mesh_first_hit(m, origin, direction, &limit);
    if (nearest == NONE) return false;
    *out_hit = (shape_hit){limit, normal_against(m, nearest, direction)};
    return true;
}
