// The nearest point of a mesh.
#include "decompose/solid.h"

#include "shape/mesh_tree.h"

typedef struct {
    vec3 point;
    float squared; // m², the least distance so far, or the limit of the search.
    vec3 way;      // From the point to the nearest so far.
} search;

static bool offer(search *s, vec3 way) {
    if (vec3_length_squared(way) >= s->squared) return false;
    s->squared = vec3_length_squared(way);
    s->way = way;
    return true;
}

// The nearest point is on an edge that the point is beyond, or else on the face.
static bool try_triangle(const mesh *m, uint32_t triangle, search *s) {
    vec3 corners[4];
    for (int i = 0; i < 3; ++i) {
        corners[i] = vec3_sub(m->vertices[m->triangles[triangle].corners[i]], s->point);
    }
    corners[3] = corners[0];
    const vec3 normal = vec3_normalize_or(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])),
        vec3_zero());
    const float height = vec3_dot(normal, corners[0]);
    if (height * height >= s->squared) return false;
    bool is_over_face = true, is_nearer = false;
    for (int i = 0; i < 3; ++i) {
        const vec3 from = corners[i], edge = vec3_sub(corners[i + 1], from);
        if (vec3_dot(vec3_cross(from, edge), normal) > 0) continue;
        const float share = -vec3_dot(from, edge) / (vec3_length_squared(edge) + FLT_MIN);
        is_nearer |= offer(s, vec3_add_scaled(from, edge, float_clamp(share, 0, 1)));
        is_over_face = false;
    }
    return is_over_face ? offer(s, vec3_scale(normal, height)) : is_nearer;
}

static wide gap_outside(wide low, wide high, float at) {
    const wide point = wide_splat(at);
    return wide_max(wide_max(wide_sub(low, point), wide_sub(point, high)), wide_zero());
}

// Unless any triangle will do, boxes that could gain less than 5% are passed over.
static bool find_nearer(const mesh *m, search *s, bool takes_any) {
    struct {
        uint32_t child;
        float squared;
    } stack[MESH_STACK_SIZE];
    stack[0].child = 0;
    stack[0].squared = 0;
    const wide margin = wide_splat(takes_any ? 1 : 1.1f);
    for (uint32_t waiting = 1; waiting > 0;) {
        const uint32_t child = stack[--waiting].child, base = waiting;
        if (stack[waiting].squared >= s->squared) continue;
        if (child_is_leaf(child)) {
            for (uint32_t i = leaf_first(child); i < leaf_end(child); ++i) {
                if (try_triangle(m, i, s) && takes_any) return true;
            }
            continue;
        }
        const mesh_node *node = &m->nodes[child_node(child)];
        const wide3 gap = {gap_outside(node->min.x, node->max.x, s->point.x),
                           gap_outside(node->min.y, node->max.y, s->point.y),
                           gap_outside(node->min.z, node->max.z, s->point.z)};
        float squared[LANES];
        wide_store(squared, wide_mul(wide3_dot(gap, gap), margin));
        for (int lane = 0; lane < LANES; ++lane) {
            if (squared[lane] >= s->squared) continue;
            uint32_t at = waiting++; // The nearest goes on top.
            for (; at > base && stack[at - 1].squared < squared[lane]; --at) {
                stack[at] = stack[at - 1];
            }
            stack[at].child = node->children[lane];
            stack[at].squared = squared[lane];
        }
    }
    return false;
}

bool solid_is_near(const solid *s, vec3 point, float reach) {
    return find_nearer(s->mesh, &(search){.point = point, .squared = reach * reach}, true);
}

vec3 solid_way_to_surface(const solid *s, vec3 point) {
    search nearest = {.point = point, .squared = FLT_MAX};
    find_nearer(s->mesh, &nearest, false);
    return nearest.way;
}
