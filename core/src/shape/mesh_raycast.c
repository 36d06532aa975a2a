#include "shape/mesh_raycast.h"

#include "math/double3.h"
#include "shape/mesh_tree.h"

// The ray as triangles see it: a sheared frame in which it runs from the origin along z.
typedef struct {
    double3 origin, x, y, z;
} ray_frame;

// The ray as boxes see it. Moving its origin back and forth grows every box by more than rounding
// can shrink it, so a triangle that the ray hits is never passed over.
typedef struct {
    wide3 origin_for_min, origin_for_max, inverse;
    wide3 backward; // Masks: where the ray meets a box's max before its min.
} ray_slabs;

typedef struct {
    uint32_t child;
    float entry; // m
} waiting_child;

static ray_frame frame_of(vec3 origin, vec3 direction) {
    const double3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const vec3 size = vec3_abs(direction);
    const int k = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const int i = (k + 1) % 3, j = (k + 2) % 3;
    const double3 z = double3_scale(axes[k], 1.0 / vec3_at(direction, k));
    return (ray_frame){double3_from(origin), double3_add_scaled(axes[i], z, -vec3_at(direction, i)),
                       double3_add_scaled(axes[j], z, -vec3_at(direction, j)), z};
}

static float bounded_inverse(float a) { return fabsf(a) > 1e-20f ? 1 / a : 1e20f; }

static ray_slabs slabs_of(vec3 origin, vec3 direction, aabb bounds) {
    const float reach = float_max(-vec3_least(bounds.min), vec3_greatest(bounds.max));
    const vec3 margin = vec3_splat(8 * FLT_EPSILON * (reach + vec3_greatest(vec3_abs(origin))));
    const wide3 inverse = wide3_splat((vec3){
        bounded_inverse(direction.x), bounded_inverse(direction.y), bounded_inverse(direction.z)});
    const wide zero = wide_zero();
    return (ray_slabs){
        wide3_splat(vec3_add(origin, margin)),
        wide3_splat(vec3_sub(origin, margin)),
        inverse,
        {wide_less(inverse.x, zero), wide_less(inverse.y, zero), wide_less(inverse.z, zero)}};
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

FORCE_INLINE void clip_slab(wide at_min, wide at_max, wide backward, wide *entry, wide *exit) {
    *entry = wide_max(*entry, wide_select(backward, at_max, at_min));
    *exit = wide_min(*exit, wide_select(backward, at_min, at_max));
}

// Pushes the children that the ray enters within `limit`, the nearest last, and counts them.
static uint32_t push_children(const mesh_node *node, const ray_slabs *ray, float limit,
                              waiting_child *top) {
    const wide3 at_min = wide3_mul(wide3_sub(node->min, ray->origin_for_min), ray->inverse);
    const wide3 at_max = wide3_mul(wide3_sub(node->max, ray->origin_for_max), ray->inverse);
    wide entry = wide_zero(), exit = wide_splat(limit);
    clip_slab(at_min.x, at_max.x, ray->backward.x, &entry, &exit);
    clip_slab(at_min.y, at_max.y, ray->backward.y, &entry, &exit);
    clip_slab(at_min.z, at_max.z, ray->backward.z, &entry, &exit);

    uint32_t count = 0;
    for (unsigned hits = wide_bits(wide_less_equal(entry, exit)); hits; hits &= hits - 1) {
        const int lane = first_lane(hits);
        const waiting_child next = {node->children[lane], wide_lane(entry, lane)};
        uint32_t at = count++;
        for (; at > 0 && top[at - 1].entry < next.entry; --at) top[at] = top[at - 1];
        top[at] = next;
    }
    return count;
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
    const ray_slabs slabs = slabs_of(origin, direction, m->bounds);
    float limit = *reach;
    uint32_t nearest = NONE;

    waiting_child stack[MESH_STACK_SIZE];
    stack[0] = (waiting_child){0, 0};
    for (uint32_t waiting = 1; waiting > 0;) {
        const waiting_child next = stack[--waiting];
        if (next.entry > limit) continue;
        if (!child_is_leaf(next.child)) {
            waiting +=
                push_children(&m->nodes[child_node(next.child)], &slabs, limit, &stack[waiting]);
            continue;
        }
        for (uint32_t i = leaf_first(next.child); i < leaf_end(next.child); ++i) {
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
