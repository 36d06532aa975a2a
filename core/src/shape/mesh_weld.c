#include "shape/mesh_weld.h"

#include "math/double3.h"

#include <string.h>

// A vertex's bits, or a triangle's corners in rising order.
typedef struct {
    uint32_t a, b, c;
} triple;

// A hash set, with open addressing. Each triple is known by an index that the caller chooses.
typedef struct {
    triple *triples;
    uint32_t *slots; // Indices, or NONE. At most half are taken.
    uint32_t mask;
} triple_set;

static bool set_create(const cairn_allocator *allocator, uint32_t capacity, triple_set *out_set) {
    if (capacity > UINT32_MAX / 8) return false;
    uint32_t slot_count = 2;
    while (slot_count < 2 * capacity) slot_count *= 2;
    uint32_t *slots = memory_allocate(allocator, slot_count + (size_t)3 * capacity, sizeof *slots);
    if (!slots) return false;
    memset(slots, 0xFF, slot_count * sizeof *slots);
    *out_set = (triple_set){(triple *)(slots + slot_count), slots, slot_count - 1};
    return true;
}

static uint32_t hash(triple t) {
    const uint64_t golden = 0x9E3779B97F4A7C15u; // 2⁶⁴ over the golden ratio
    uint64_t h = ((uint64_t)t.a << 32 | t.b) * golden;
    h = (h ^ h >> 32 ^ t.c) * golden;
    return (uint32_t)((h ^ h >> 32) * golden >> 32);
}

// The index of the equal triple that was there already, or else `index`, under which it is added.
static uint32_t set_add(triple_set *set, triple t, uint32_t index) {
    uint32_t slot = hash(t) & set->mask;
    for (; set->slots[slot] != NONE; slot = (slot + 1) & set->mask) {
        const triple other = set->triples[set->slots[slot]];
        if (other.a == t.a && other.b == t.b && other.c == t.c) return set->slots[slot];
    }
    set->triples[index] = t;
    set->slots[slot] = index;
    return index;
}

static bool find_first_equals(const cairn_allocator *allocator, const vec3 *vertices,
                              uint32_t count, uint32_t *out_firsts) {
    triple_set set;
    if (!set_create(allocator, count, &set)) return false;
    for (uint32_t i = 0; i < count; ++i) {
        const vec3 vertex = vec3_add(vertices[i], vec3_zero()); // -0 + 0 is +0.
        triple bits;
        memcpy(&bits, &vertex, sizeof bits);
        out_firsts[i] = set_add(&set, bits, i);
    }
    memory_release(allocator, set.slots);
    return true;
}

// In doubles, and also in floats, where collision will need its normal.
static bool has_area(vec3 a, vec3 b, vec3 c) {
    const double3 precise = double3_area_normal(double3_from(a), double3_from(b), double3_from(c));
    const vec3 rounded = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
    return double3_length_squared(precise) > 0 &&
           !vec3_is_zero(vec3_normalize_or(rounded, vec3_zero()));
}

static triple sorted(uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t low = uint_min(uint_min(a, b), c), high = uint_max(uint_max(a, b), c);
    return (triple){low, a ^ b ^ c ^ low ^ high, high};
}

bool mesh_weld(const cairn_allocator *allocator, const vec3 *vertices, uint32_t vertex_count,
               const uint32_t *indices, uint32_t triangle_count, mesh *m) {
    uint32_t *firsts = memory_allocate(allocator, vertex_count, sizeof *firsts);
    triple_set set;
    if (!firsts || !find_first_equals(allocator, vertices, vertex_count, firsts) ||
        !set_create(allocator, triangle_count, &set)) {
        memory_release(allocator, firsts);
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < triangle_count; ++i, indices += 3) {
        const uint32_t a = firsts[indices[0]], b = firsts[indices[1]], c = firsts[indices[2]];
        if (!has_area(vertices[a], vertices[b], vertices[c])) continue;
        if (set_add(&set, sorted(a, b, c), kept) != kept) continue;
        m->triangles[kept++] = (mesh_triangle){{a, b, c}, {NONE, NONE, NONE}};
    }
    m->triangle_count = kept;
    memory_release(allocator, set.slots);
    memory_release(allocator, firsts);
    return true;
}

// Edge 3 t + i is edge i of triangle t. Edges are listed under their lower vertex, and within one
// list are matched by their higher, so the work is linear even at the hub of a huge fan.
typedef struct {
    uint32_t first_edge;  // Of the list under this vertex.
    uint32_t sharers;     // How many edges of the current list end here,
    uint32_t far_corners; // and the exclusive or of the corners that face them.
} vertex_links;

typedef struct {
    uint32_t next, high, far_corner;
} edge_link;

static void match_edges(mesh *m, vertex_links *vertices, const edge_link *edges, uint32_t first) {
    for (uint32_t e = first; e != NONE; e = edges[e].next) {
        ++vertices[edges[e].high].sharers;
        vertices[edges[e].high].far_corners ^= edges[e].far_corner;
    }
    for (uint32_t e = first; e != NONE; e = edges[e].next) {
        const vertex_links *high = &vertices[edges[e].high];
        m->triangles[e / 3].wings[e % 3] =
            high->sharers == 2 ? high->far_corners ^ edges[e].far_corner : NONE;
    }
    for (uint32_t e = first; e != NONE; e = edges[e].next) {
        vertices[edges[e].high].sharers = vertices[edges[e].high].far_corners = 0;
    }
}

bool mesh_find_wings(const cairn_allocator *allocator, mesh *m) {
    vertex_links *vertices = memory_allocate(allocator, m->vertex_count, sizeof *vertices);
    edge_link *edges = memory_allocate(allocator, m->triangle_count, 3 * sizeof *edges);
    const bool has_memory = vertices && edges;
    if (has_memory) {
        for (uint32_t v = 0; v < m->vertex_count; ++v) vertices[v] = (vertex_links){NONE, 0, 0};
        for (uint32_t e = 0; e < 3 * m->triangle_count; ++e) {
            const uint32_t *corners = m->triangles[e / 3].corners;
            const uint32_t from = corners[e % 3], to = corners[(e + 1) % 3];
            vertex_links *low = &vertices[uint_min(from, to)];
            edges[e] = (edge_link){low->first_edge, uint_max(from, to), corners[(e + 2) % 3]};
            low->first_edge = e;
        }
        for (uint32_t v = 0; v < m->vertex_count; ++v) {
            match_edges(m, vertices, edges, vertices[v].first_edge);
        }
    }
    memory_release(allocator, vertices);
    memory_release(allocator, edges);
    return has_memory;
}
