// A face starts as one triangle, and takes in its neighbours one at a time. The shell is a valid
// polyhedron, and a step that would leave it invalid is refused, so the result is valid too.
// Refusing loses nothing: any connected triangles of a convex polygon form a convex polygon.
#include "shape/hull_faces.h"

#include "shape/hull_draft.h"

#include <string.h>

typedef struct {
    const cloud *cloud;
    const shell_side *sides;
    uint32_t *degrees;     // For each vertex, the edges left at it.
    uint32_t *last_faces;  // For each vertex, the latest face to have it.
    uint32_t *face_of;     // For each triangle, or NONE.
    uint32_t *outlines;    // The sides around each face, face after face.
    uint32_t *face_starts; // Where each outline starts, and where the last one ends.
    uint32_t *edge_of;     // For each side of an outline, its half-edge in the hull.
    uint32_t face_count;
} merger;

static double3 side_start(const merger *m, uint32_t side) {
    return m->cloud->points[m->sides[side].origin];
}

// The unit normal of an outline: the mean, by area, of its triangles' normals. Each of those has
// the whole hull behind it, so their mean does too, however narrow the face.
static double3 outline_normal(const merger *m, const uint32_t *outline, uint32_t size) {
    const double3 first = side_start(m, outline[0]);
    double3 sum = {0, 0, 0};
    for (uint32_t i = 2; i < size; ++i) {
        sum = double3_add(sum, double3_area_normal(first, side_start(m, outline[i - 1]),
                                                   side_start(m, outline[i])));
    }
    return double3_normalize(sum);
}

static bool is_flat_and_convex(const merger *m, const uint32_t *outline, uint32_t size) {
    const double3 normal = outline_normal(m, outline, size);
    double3 before = side_start(m, outline[size - 2]), corner = side_start(m, outline[size - 1]);
    double low = DBL_MAX, high = -DBL_MAX;
    for (uint32_t i = 0; i < size; ++i) {
        const double3 after = side_start(m, outline[i]);
        if (double3_dot(double3_area_normal(before, corner, after), normal) <= 0) return false;
        low = double_min(low, double3_dot(after, normal));
        high = double_max(high, double3_dot(after, normal));
        before = corner;
        corner = after;
    }
    return high - low <= m->cloud->tolerance;
}

// Tries to replace side `at` of the growing face by the other two of the triangle across it.
static bool absorb(merger *m, uint32_t *outline, uint32_t size, uint32_t at) {
    const uint32_t side = outline[at], twin = m->sides[side].twin;
    const uint32_t outward = next_side(twin), back = next_side(outward);
    const uint32_t from = m->sides[side].origin, to = m->sides[twin].origin;
    const uint32_t tip = m->sides[back].origin;
    if (m->face_of[twin / 3] != NONE || m->last_faces[tip] == m->face_count) return false;
    if (m->degrees[from] == 3 || m->degrees[to] == 3) return false;

    const size_t tail_bytes = (size - at - 1) * sizeof *outline;
    memmove(&outline[at + 2], &outline[at + 1], tail_bytes);
    outline[at] = outward;
    outline[at + 1] = back;
    if (!is_flat_and_convex(m, outline, size + 1)) {
        memmove(&outline[at + 1], &outline[at + 2], tail_bytes);
        outline[at] = side;
        return false;
    }
    m->face_of[twin / 3] = m->last_faces[tip] = m->face_count;
    --m->degrees[from];
    --m->degrees[to];
    return true;
}

// Quadratic in the face's corners, but only a few thousand can each stand out by the tolerance.
static void grow_face(merger *m, uint32_t triangle) {
    uint32_t *outline = m->outlines + m->face_starts[m->face_count], size = 3;
    m->face_of[triangle] = m->face_count;
    for (uint32_t i = 0; i < 3; ++i) {
        outline[i] = 3 * triangle + i;
        m->last_faces[m->sides[outline[i]].origin] = m->face_count;
    }
    for (uint32_t at = 0; at < size; ++at) {
        while (absorb(m, outline, size, at)) ++size;
    }
    m->face_starts[m->face_count + 1] = m->face_starts[m->face_count] + size;
    ++m->face_count;
}

static void merge_triangles(merger *m, uint32_t side_count) {
    for (uint32_t i = 0; i < m->cloud->count; ++i) {
        m->degrees[i] = 0;
        m->last_faces[i] = NONE;
    }
    for (uint32_t i = 0; i < side_count; ++i) {
        ++m->degrees[m->sides[i].origin];
        m->face_of[i / 3] = NONE;
    }
    m->face_starts[0] = 0;
    for (uint32_t triangle = 0; triangle < side_count / 3; ++triangle) {
        if (m->face_of[triangle] == NONE) grow_face(m, triangle);
    }
}

static void number_edges(merger *m) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->face_starts[m->face_count]; ++i) {
        const uint32_t side = m->outlines[i], twin = m->sides[side].twin;
        if (twin < side) continue;
        m->edge_of[side] = count++;
        m->edge_of[twin] = count++;
    }
}

static void write_face(const merger *m, uint32_t face, const hull_draft *draft) {
    const uint32_t *outline = m->outlines + m->face_starts[face];
    const uint32_t size = m->face_starts[face + 1] - m->face_starts[face];
    const vec3 normal = double3_round(outline_normal(m, outline, size));
    double offsets = 0;
    for (uint32_t i = 0; i < size; ++i) {
        const uint32_t origin = m->sides[outline[i]].origin;
        draft->edges[m->edge_of[outline[i]]] =
            (half_edge){origin, m->edge_of[outline[(i + 1) % size]], face};
        offsets += double3_dot(double3_from(normal), double3_from(m->cloud->originals[origin]));
    }
    draft->planes[face] = (plane){normal, (float)(offsets / size)};
}

static hull *write_hull(const cairn_allocator *allocator, const merger *m) {
    const cloud *c = m->cloud;
    hull_draft draft;
    if (!hull_draft_create(allocator, c->count, m->face_count, &draft)) return NULL;
    memcpy(draft.vertices, c->originals, c->count * sizeof(vec3));
    for (uint32_t face = 0; face < m->face_count; ++face) write_face(m, face, &draft);
    draft.hull->tolerance = (float)(c->tolerance * c->cell);
    return hull_draft_finish(&draft);
}

hull *hull_from_shell(const cairn_allocator *allocator, const cloud *c, const shell *s) {
    const size_t vertices = c->count, sides = s->side_count, triangles = sides / 3;
    uint32_t *block =
        memory_allocate(allocator, 2 * (vertices + sides + triangles) + 1, sizeof *block);
    if (!block) return NULL;
    merger m = {.cloud = c, .sides = s->sides, .degrees = block};
    m.last_faces = m.degrees + vertices;
    m.face_of = m.last_faces + vertices;
    m.outlines = m.face_of + triangles;
    m.edge_of = m.outlines + sides;
    m.face_starts = m.edge_of + sides;

    merge_triangles(&m, s->side_count);
    number_edges(&m);
    hull *h = write_hull(allocator, &m);
    memory_release(allocator, block);
    return h;
}
