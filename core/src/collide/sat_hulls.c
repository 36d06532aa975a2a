#include "collide/sat.h"
#include "collide/segment.h"

/// An edge, with the normals of the two faces that meet at it.
typedef struct {
    vec3 from, to, left, right;
} ridge;

static ridge ridge_at(const hull *h, uint32_t edge) {
    const half_edge *e = &h->edges[edge], *twin = &h->edges[edge ^ 1];
    return (ridge){h->vertices[e->origin], h->vertices[twin->origin], h->planes[e->face].normal,
                   h->planes[twin->face].normal};
}

static void try_faces_of_a(const convex_pair *pair, pair_axis *best) {
    uint32_t vertex = 0;
    for (uint32_t i = 0; i < pair->a.hull->face_count; ++i) {
        const plane face = pair->a.hull->planes[i];
        vertex = pair_support_b(pair, face.normal, vertex);
        const float gap = vec3_dot(face.normal, pair_vertex_b(pair, vertex)) - face.offset;
        if (gap > best->gap) *best = (pair_axis){.normal = face.normal, .gap = gap};
    }
}

static void try_faces_of_b(const convex_pair *pair, pair_axis *best) {
    uint32_t vertex = 0;
    for (uint32_t i = 0; i < pair->b.hull->face_count; ++i) {
        const plane face = pair->b.hull->planes[i];
        const vec3 normal = vec3_negate(mat3_apply(&pair->b_in_a.rotation, face.normal));
        vertex = convex_support(&pair->a, normal, vertex);
        const vec3 offset = vec3_sub(pair->b_in_a.translation, convex_vertex(&pair->a, vertex));
        const float gap = vec3_dot(normal, offset) - face.offset;
        if (gap > best->gap) *best = (pair_axis){.normal = normal, .gap = gap};
    }
}

// On the sphere of directions an edge is the arc between its faces' normals. Two edges make a face
// of the Minkowski difference only where a's arc crosses the reverse of b's (Gregorius 2013). The
// direction on a's arc at right angles to b's edge is that crossing, if it is on b's arc too.
static bool ridges_axis(const ridge *a, const ridge *b, vec3 *out_normal) {
    const vec3 along_a = vec3_sub(a->to, a->from), along_b = vec3_sub(b->to, b->from);
    if (vec3_dot(a->left, along_b) * vec3_dot(a->right, along_b) >= 0) return false;
    if (vec3_dot(b->left, along_a) * vec3_dot(b->right, along_a) >= 0) return false;
    const vec3 across = vec3_cross(along_a, along_b);
    const float squared = vec3_length_squared(across);
    const float parallel = 1e-8f * vec3_length_squared(along_a) * vec3_length_squared(along_b);
    if (!(squared > parallel)) return false;
    const float outward = vec3_dot(across, vec3_add(a->left, a->right)) < 0 ? -1.0f : 1.0f;
    *out_normal = vec3_scale(across, outward / sqrtf(squared));
    return vec3_dot(*out_normal, vec3_add(b->left, b->right)) < 0;
}

static void try_edges(const convex_pair *pair, pair_axis *best) {
    const hull *hull_a = pair->a.hull, *hull_b = pair->b.hull;
    const transform *place = &pair->b_in_a;
    float to_beat = best->gap + FACE_PREFERENCE * pair->size;
    for (uint32_t j = 0; j < hull_b->half_edge_count; j += 2) {
        const ridge own = ridge_at(hull_b, j);
        const ridge b = {transform_apply(place, own.from), transform_apply(place, own.to),
                         mat3_apply(&place->rotation, own.left),
                         mat3_apply(&place->rotation, own.right)};
        for (uint32_t i = 0; i < hull_a->half_edge_count; i += 2) {
            const ridge a = ridge_at(hull_a, i);
            vec3 normal;
            if (!ridges_axis(&a, &b, &normal)) continue;
            const float gap = vec3_dot(normal, vec3_sub(b.from, a.from));
            if (gap <= to_beat) continue;
            to_beat = gap;
            *best = (pair_axis){normal,
                                gap,
                                true,
                                segments_nearest(a.from, a.to, b.from, b.to).a,
                                hull_a->edges[i].origin,
                                hull_b->edges[j].origin};
        }
    }
}

pair_axis sat_hulls(const convex_pair *pair) {
    pair_axis best = {.normal = {0, 1, 0}, .gap = -FLT_MAX};
    try_faces_of_a(pair, &best);
    try_faces_of_b(pair, &best);
    try_edges(pair, &best);
    return best;
}
