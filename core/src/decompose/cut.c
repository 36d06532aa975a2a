// Cuts the triangles themselves, so that hulls keep the mesh's own faces. No cap is built: the hull
// of a piece is that of its fragments, and of the corners where three walls meet inside the solid.
#include "decompose/decomposer.h"

#include <string.h>

// Both triangles at an edge get the same point, as they work from the same end.
static vec3 crossing(vec3 a, float height_a, vec3 b, float height_b) {
    return height_a < 0 ? vec3_lerp(a, b, height_a / (height_a - height_b))
                        : vec3_lerp(b, a, height_b / (height_b - height_a));
}

// A fragment in the plane goes with the solid behind it. Halves 0 and 1 are behind and in front.
static bool cut_fragment(decomposer *d, fragment f, plane cut, piece halves[2]) {
    float heights[3];
    for (int i = 0; i < 3; ++i) {
        heights[i] = height_over(cut, d->vertices.items[f.corners[i]]);
        if (fabsf(heights[i]) <= d->solid.grain) heights[i] = 0;
    }
    if (heights[0] == 0 && heights[1] == 0 && heights[2] == 0) {
        const bool is_in_front = !solid_is_sheet(&d->solid, f.triangle) &&
                                 vec3_dot(solid_normal(&d->solid, f.triangle), cut.normal) < 0;
        return ARRAY_PUSH(&d->allocator, &halves[is_in_front].fragments, f);
    }
    uint32_t outlines[2][4], counts[2] = {0, 0};
    for (int i = 0; i < 3; ++i) {
        const float from = heights[i], to = heights[(i + 1) % 3];
        if (from <= 0) outlines[0][counts[0]++] = f.corners[i];
        if (from >= 0) outlines[1][counts[1]++] = f.corners[i];
        if (from * to >= 0) continue;
        const vec3 point = crossing(d->vertices.items[f.corners[i]], from,
                                    d->vertices.items[f.corners[(i + 1) % 3]], to);
        outlines[0][counts[0]++] = outlines[1][counts[1]++] = d->vertices.count;
        if (!ARRAY_PUSH(&d->allocator, &d->vertices, point)) return false;
    }
    for (int side = 0; side < 2; ++side) {
        const uint32_t *outline = outlines[side];
        for (uint32_t i = 2; i < counts[side]; ++i) {
            const fragment part = {{outline[0], outline[i - 1], outline[i]}, f.triangle};
            if (!ARRAY_PUSH(&d->allocator, &halves[side].fragments, part)) return false;
        }
    }
    return true;
}

// Walls that the parent's hull does not reach are forgotten, and then if need be the oldest. The
// parent's hull stands in for them.
static void inherit_walls(const decomposer *d, const piece *parent, plane cut, piece *half) {
    const hull *h = parent->wrap.hull;
    half->walls[half->wall_count++] = cut;
    for (uint32_t i = 0; i < parent->wall_count && half->wall_count < MAX_WALLS; ++i) {
        const plane wall = parent->walls[i];
        uint32_t v = 0;
        while (v < h->vertex_count && height_over(wall, h->vertices[v]) < -d->tolerance) ++v;
        if (v < h->vertex_count) half->walls[half->wall_count++] = wall;
    }
}

bool is_behind_all(const plane *planes, uint32_t count, vec3 point, float slack) {
    uint32_t i = 0;
    while (i < count && height_over(planes[i], point) <= slack) ++i;
    return i == count;
}

// By Cramer's rule. A corner may lie on the mesh, so the test is of a point just inside the walls.
static bool add_corner(decomposer *d, const hull *parent, const piece *p, const plane walls[3]) {
    const vec3 origin = parent->vertices[0];
    vec3 offset = vec3_zero(), outward = vec3_zero();
    float determinant = 0;
    for (int i = 0; i < 3; ++i) {
        const vec3 edge = vec3_cross(walls[(i + 1) % 3].normal, walls[(i + 2) % 3].normal);
        offset = vec3_add_scaled(offset, edge, -height_over(walls[i], origin));
        outward = vec3_add(outward, edge);
        determinant = vec3_dot(edge, walls[i].normal);
    }
    if (fabsf(determinant) < 1e-3f) return true;
    const float grain = d->solid.grain;
    const vec3 corner = vec3_add_scaled(origin, offset, 1 / determinant);
    const vec3 inside = vec3_add_scaled(corner, outward, -2 * grain / determinant);
    const bool is_corner =
        is_behind_all(p->walls, p->wall_count, corner, grain) &&
        is_behind_all(p->walls, p->wall_count, inside, -grain) &&
        is_behind_all(parent->planes, parent->face_count, corner, d->tolerance / 2) &&
        solid_contains(&d->solid, inside);
    return !is_corner || ARRAY_PUSH(&d->allocator, &d->cloud, corner);
}

static bool gather_cloud(decomposer *d, const hull *parent, const piece *p) {
    enum { REMEMBERED = 256 };
    uint32_t recent[REMEMBERED]; // Fragments are in the tree's order, so this finds most repeats.
    memset(recent, 0xFF, sizeof recent);
    d->cloud.count = 0;
    for (uint32_t i = 0; i < 3 * p->fragments.count; ++i) {
        const uint32_t v = p->fragments.items[i / 3].corners[i % 3];
        if (recent[v % REMEMBERED] == v) continue;
        recent[v % REMEMBERED] = v;
        if (!ARRAY_PUSH(&d->allocator, &d->cloud, d->vertices.items[v])) return false;
    }
    for (uint32_t i = 2; i < p->wall_count; ++i) {
        for (uint32_t j = 1; j < i; ++j) {
            for (uint32_t k = 0; k < j; ++k) {
                const plane walls[3] = {p->walls[i], p->walls[j], p->walls[k]};
                if (!add_corner(d, parent, p, walls)) return false;
            }
        }
    }
    return true;
}

static cairn_result make_halves(decomposer *d, const piece *parent, plane cut, piece halves[2]) {
    for (uint32_t i = 0; i < parent->fragments.count; ++i) {
        if (!cut_fragment(d, parent->fragments.items[i], cut, halves)) return CAIRN_NO_MEMORY;
    }
    for (int side = 0; side < 2; ++side) {
        piece *half = &halves[side];
        inherit_walls(d, parent, cut, half);
        if (!gather_cloud(d, parent->wrap.hull, half)) return CAIRN_NO_MEMORY;
        const cairn_result result = wrap_of_cloud(d, &half->wrap);
        if (result != CAIRN_OK) return result;
        piece_measure(d, half);
        cut = (plane){vec3_negate(cut.normal), -cut.offset};
    }
    return CAIRN_OK;
}

cairn_result piece_cut(decomposer *d, uint32_t index, plane cut) {
    if (!ARRAY_RESERVE(&d->allocator, &d->pieces, d->pieces.count + 1)) return CAIRN_NO_MEMORY;
    piece *parent = &d->pieces.items[index], halves[2] = {0};
    const cairn_result result = make_halves(d, parent, cut, halves);
    if (result != CAIRN_OK) {
        piece_release(d, &halves[0]);
        piece_release(d, &halves[1]);
        return result;
    }
    piece_release(d, parent);
    *parent = halves[0];
    d->pieces.items[d->pieces.count++] = halves[1];
    ++d->hull_count;
    return CAIRN_OK;
}

void piece_release(decomposer *d, piece *p) {
    memory_release(&d->allocator, p->wrap.hull);
    p->wrap.hull = NULL;
    ARRAY_RELEASE(&d->allocator, &p->fragments);
}
