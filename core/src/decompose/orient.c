// Each connected part is wound one way, and then turned so that it faces the side from which more
// rays escape. The winding that it came with matters only to a part that no ray escapes from.
#include "decompose/solid.h"

#include "shape/mesh_raycast.h"

#include <string.h>

/// Open parts are sheets when their openings have more than this share of their area.
static const double MOST_LEAKAGE = 0.07;

enum { UNSEEN, KEPT, FLIPPED, HIDDEN };

typedef struct {
    solid *solid;
    uint32_t *starts, *around; // The triangles at vertex v are around[starts[v] to starts[v + 1]].
    uint32_t *part;            // The triangles of the current part.
    uint8_t *states;
    double open_area, leaking_area;
    double agreement; // The area in sight that came wound outward, less that which came inward.
} orienter;

static void list_triangles_by_vertex(orienter *o) {
    const mesh *m = o->solid->mesh;
    const uint32_t corner_count = 3 * m->triangle_count;
    memset(o->starts, 0, (m->vertex_count + 1) * sizeof *o->starts);
    for (uint32_t i = 0; i < corner_count; ++i) ++o->starts[m->triangles[i / 3].corners[i % 3]];
    for (uint32_t v = 0; v < m->vertex_count; ++v) o->starts[v + 1] += o->starts[v];
    for (uint32_t i = 0; i < corner_count; ++i) {
        o->around[--o->starts[m->triangles[i / 3].corners[i % 3]]] = i / 3;
    }
}

static void flip(orienter *o, uint32_t triangle) {
    mesh_triangle *t = &o->solid->mesh->triangles[triangle];
    *t = (mesh_triangle){{t->corners[0], t->corners[2], t->corners[1]},
                         {t->wings[2], t->wings[1], t->wings[0]}};
    o->states[triangle] ^= KEPT ^ FLIPPED;
}

// Takes in the triangle with these corners, if it is new, and winds it in their order. The search
// is at the corner with the fewest triangles, so that the hub of a fan costs nothing.
static uint32_t take_neighbor(orienter *o, const uint32_t corners[3], uint32_t count) {
    const uint32_t *starts = o->starts;
    uint32_t v = corners[0];
    for (int k = 1; k < 3; ++k) {
        if (starts[corners[k] + 1] - starts[corners[k]] < starts[v + 1] - starts[v]) v = corners[k];
    }
    for (uint32_t i = starts[v]; i < starts[v + 1]; ++i) {
        const uint32_t triangle = o->around[i];
        if (o->states[triangle] != UNSEEN) continue;
        const uint32_t *own = o->solid->mesh->triangles[triangle].corners;
        for (int k = 0; k < 3; ++k) {
            const uint32_t next = own[(k + 1) % 3], last = own[(k + 2) % 3];
            const bool is_reversed = next == corners[2] && last == corners[1];
            if (own[k] != corners[0]) continue;
            if (!is_reversed && (next != corners[1] || last != corners[2])) continue;
            o->states[triangle] = KEPT;
            if (is_reversed) flip(o, triangle);
            o->part[count] = triangle;
            return count + 1;
        }
    }
    return count;
}

static uint32_t flood_part(orienter *o, uint32_t first) {
    uint32_t count = 1;
    bool is_open = false;
    o->part[0] = first;
    o->states[first] = KEPT;
    for (uint32_t i = 0; i < count; ++i) {
        const mesh_triangle *t = &o->solid->mesh->triangles[o->part[i]];
        for (int k = 0; k < 3; ++k) {
            const uint32_t across[3] = {t->corners[(k + 1) % 3], t->corners[k], t->wings[k]};
            is_open |= t->wings[k] == NONE;
            if (t->wings[k] != NONE) count = take_neighbor(o, across, count);
        }
    }
    for (uint32_t i = 0; i < count; ++i) o->solid->is_open[o->part[i]] = is_open;
    return count;
}

static bool escapes(const solid *s, vec3 point, vec3 normal, vec3 direction, float side) {
    float distance = FLT_MAX;
    return mesh_first_hit(s->mesh, vec3_add_scaled(point, normal, side * s->grain),
                          vec3_scale(direction, side), &distance) == NONE;
}

// Lines through the surface, spread as light is (Lambert's law), escape both ways in the ratio of
// the openings' area to the surface's.
static void turn_part(orienter *o, uint32_t count) {
    enum { LINES_PER_TRIANGLE = 4, MAX_LINES = 256 };
    solid *s = o->solid;
    const uint32_t lines = uint_min(LINES_PER_TRIANGLE * count, MAX_LINES);
    double outward = 0;
    for (uint32_t i = 0; i < lines; ++i) {
        const uint32_t triangle = o->part[(uint64_t)i * count / lines];
        const uint32_t *corners = s->mesh->triangles[triangle].corners;
        const double area =
            double3_length(area_normal_of(s->mesh->vertices, corners)) * count / lines;
        const vec3 normal = solid_normal(s, triangle);
        const vec3 point = solid_random_point(s, s->mesh->vertices, corners);
        const vec3 direction =
            vec3_normalize_or(vec3_add(normal, solid_random_direction(s)), normal);
        const bool front = escapes(s, point, normal, direction, 1);
        const bool back = escapes(s, point, normal, direction, -1);
        outward += area * (front - back);
        o->agreement += (o->states[triangle] == KEPT ? area : -area) * (front - back);
        o->open_area += area * s->is_open[triangle];
        o->leaking_area += area * (s->is_open[triangle] && front && back);
    }
    uint32_t flipped = 0;
    for (uint32_t i = 0; i < count; ++i) flipped += o->states[o->part[i]] == FLIPPED;
    const bool must_turn = outward == 0 ? 2 * flipped > count : outward < 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (must_turn) flip(o, o->part[i]);
        if (outward == 0) o->states[o->part[i]] = HIDDEN;
    }
}

bool solid_orient(const cairn_allocator *allocator, solid *s) {
    const uint32_t count = s->mesh->triangle_count, start_count = s->mesh->vertex_count + 1;
    s->is_open = memory_allocate(allocator, count, sizeof *s->is_open);
    uint32_t *block = memory_allocate(allocator, start_count + (size_t)5 * count, sizeof *block);
    const bool has_memory = s->is_open && block;
    if (has_memory) {
        orienter o = {.solid = s, .starts = block, .part = block + start_count};
        o.around = o.part + count;
        o.states = memset(o.around + (size_t)3 * count, UNSEEN, count);
        list_triangles_by_vertex(&o);
        for (uint32_t i = 0; i < count; ++i) {
            if (o.states[i] != UNSEEN) continue;
            turn_part(&o, flood_part(&o, i));
            ++s->part_count;
        }
        // A hidden part wound against those in sight is a cavity. One wound with them is a filling.
        for (uint32_t i = 0; i < count && o.agreement < 0; ++i) {
            if (o.states[i] == HIDDEN) flip(&o, i);
        }
        s->has_sheets = o.leaking_area > MOST_LEAKAGE * o.open_area;
        s->has_leaks = o.open_area > 0 && !s->has_sheets;
    }
    memory_release(allocator, block);
    return has_memory;
}
