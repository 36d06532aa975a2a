#include "shape/hull_draft.h"

#include "shape/support.h"

// The block holds the hull, the lanes, any fans, the two lists of edges, the draft's arrays, and
// any compass.
typedef struct {
    hull hull;
    wide3 lanes[];
} hull_block;

static bool has_compass(uint32_t vertex_count) { return vertex_count > MOST_VERTICES_TO_SCAN; }
static uint32_t fan_count(uint32_t vertex_count) {
    return has_compass(vertex_count) ? vertex_count : 0;
}

static vertex_fan *fans_of(hull *h) {
    return (vertex_fan *)(((hull_block *)h)->lanes + lane_groups(h->vertex_count) +
                          lane_groups(h->face_count));
}

static uint32_t *edge_lists(hull *h) {
    return (uint32_t *)(fans_of(h) + fan_count(h->vertex_count));
}

bool hull_draft_create(const cairn_allocator *allocator, uint32_t vertex_count, uint32_t face_count,
                       hull_draft *out_draft) {
    const uint32_t half_edge_count = 2 * (vertex_count + face_count - 2); // Euler's formula
    const uint64_t bytes =
        sizeof(hull_block) +
        (uint64_t)sizeof(wide3) * (lane_groups(vertex_count) + lane_groups(face_count)) +
        (uint64_t)(sizeof(uint32_t) + sizeof(vec3)) * vertex_count +
        (uint64_t)(sizeof(uint32_t) + sizeof(plane)) * face_count +
        (uint64_t)sizeof(vertex_fan) * fan_count(vertex_count) +
        (uint64_t)sizeof(half_edge) * half_edge_count +
        (has_compass(vertex_count) ? sizeof(uint32_t) * COMPASS_CELLS : 0);
    hull *h = bytes <= UINT32_MAX ? memory_allocate(allocator, (size_t)bytes, 1) : NULL;
    if (!h) return false;

    *h = (hull){
        .vertex_count = vertex_count, .face_count = face_count, .half_edge_count = half_edge_count};
    vec3 *vertices = (vec3 *)(edge_lists(h) + vertex_count + face_count);
    plane *planes = (plane *)(vertices + vertex_count);
    *out_draft = (hull_draft){h, vertices, planes, (half_edge *)(planes + face_count)};
    return true;
}

static void fill_lanes(const hull_draft *draft) {
    hull *h = draft->hull;
    wide3 *lanes = ((hull_block *)h)->lanes;
    vec3 v[LANES];
    h->vertex_lanes = lanes;
    for (uint32_t i = 0; i < h->vertex_count; i += LANES) {
        for (uint32_t k = 0; k < LANES; ++k) {
            v[k] = draft->vertices[i + k < h->vertex_count ? i + k : 0];
        }
        *lanes++ = wide3_set(v[0], v[1], v[2], v[3]);
    }
    h->normal_lanes = lanes;
    for (uint32_t i = 0; i < h->face_count; i += LANES) {
        for (uint32_t k = 0; k < LANES; ++k) {
            v[k] = draft->planes[i + k < h->face_count ? i + k : 0].normal;
        }
        *lanes++ = wide3_set(v[0], v[1], v[2], v[3]);
    }
}

hull *hull_draft_finish(const hull_draft *draft) {
    hull *h = draft->hull;
    const half_edge *edges = draft->edges;
    uint32_t *vertex_edges = edge_lists(h), *face_edges = vertex_edges + h->vertex_count;
    for (uint32_t e = 0; e < h->half_edge_count; ++e) {
        vertex_edges[edges[e].origin] = e;
        face_edges[edges[e].face] = e;
    }
    for (uint32_t face = 0; face < h->face_count; ++face) {
        const uint32_t first = face_edges[face];
        uint32_t size = 1;
        for (uint32_t e = edges[first].next; e != first; e = edges[e].next) ++size;
        h->max_face_size = uint_max(h->max_face_size, size);
    }
    fill_lanes(draft);
    h->vertices = draft->vertices;
    h->planes = draft->planes;
    h->edges = edges;
    h->vertex_edges = vertex_edges;
    h->face_edges = face_edges;
    if (has_compass(h->vertex_count)) {
        uint32_t *compass = (uint32_t *)(draft->edges + h->half_edge_count);
        hull_fill_compass(h, compass);
        h->compass = compass;
        hull_fill_fans(h, fans_of(h));
        h->fans = fans_of(h);
    }
    return h;
}
