// A cell's corners are those of the block's faces, clipped by the cuts, and those inside the block
// where three cuts meet. They are found in doubles, so that neighbouring cells fit.
#include "matter/cell.h"

#include "matter/pieces.h"
#include "world/check.h"

/// A ball is taken at these many longitudes, and a pole-to-pole half as many latitudes.
enum { AROUND = 20, ROUND_POINTS = 2 * AROUND * (AROUND / 2 + 1) };

/// In tolerances of the block. The hull of anything thinner would be thickened into a plate.
#define LEAST_DEPTH 16

static vec3 round_point(const shape *s, uint32_t number) {
    const uint32_t end = number % 2, longitude = number / 2 % AROUND, ring = number / 2 / AROUND;
    const curved *c = s->curved;
    const float step = (float)(2 * PI / AROUND);
    const float latitude = c && c->has_caps ? 0 : (float)ring * step - (float)(PI / 2);
    const quat turn = quat_mul(quat_from_turn((vec3){0, (float)longitude * step, 0}),
                               quat_from_turn((vec3){0, 0, latitude}));
    vec3 point = quat_rotate(turn, (vec3){c ? c->radii[end] : s->radius, 0, 0});
    point.y += c ? c->levels[end] : end ? s->half_extents.y : -s->half_extents.y;
    return c ? mat3_apply(&c->map, point) : point;
}

cairn_result block_create(cairn_world *world, uint32_t index, uint32_t most_cuts,
                          block *out_block) {
    const cairn_allocator *heap = &world->allocator;
    const collider *c = only_collider(world, index);
    const shape *s = collider_shape(world, c);
    const uint32_t count = s->hull ? s->hull->vertex_count : ROUND_POINTS;
    block *b = out_block;
    *b = (block){0};
    if (!ARRAY_RESERVE(heap, &b->corners, count)) return CAIRN_NO_MEMORY;
    const vec3 origin = collider_origin(world, c);
    for (uint32_t i = 0; i < count; ++i) {
        const vec3 point = s->hull ? s->hull->vertices[i] : round_point(s, i);
        b->corners.items[i] = vec3_add(origin, quat_rotate(c->rotation, point));
    }
    const cairn_shape_def def = {
        .type = CAIRN_SHAPE_HULL, .points = b->corners.items, .point_count = count};
    TRY(shape_create(heap, &def, &b->shape));

    // A cut adds one corner to a convex polygon. Twice that leaves room for rounding.
    b->polygon_room = 2 * (b->shape.hull->max_face_size + most_cuts + 4);
    b->cuts = memory_allocate(heap, most_cuts, sizeof *b->cuts);
    for (int i = 0; i < 2; ++i) {
        b->polygons[i] = memory_allocate(heap, b->polygon_room, sizeof(double3));
    }
    return b->cuts && b->polygons[0] && b->polygons[1] ? CAIRN_OK : CAIRN_NO_MEMORY;
}

void block_release(cairn_world *world, block *b) {
    const cairn_allocator *heap = &world->allocator;
    shape_destroy(heap, &b->shape);
    memory_release(heap, b->cuts);
    for (int i = 0; i < 2; ++i) memory_release(heap, b->polygons[i]);
    ARRAY_RELEASE(heap, &b->corners);
}

bool block_contains(const block *b, double3 point) {
    return hull_height_of(b->shape.hull, point) <= 0;
}

static double height_over(const half_space *cut, double3 point) {
    return double3_dot(cut->normal, point) - cut->offset;
}

/// Clips the first polygon (Sutherland and Hodgman 1974), and returns how many corners are left.
static uint32_t clip(block *b, uint32_t count, const half_space *cut) {
    double3 *given = b->polygons[0], *kept = b->polygons[1];
    uint32_t kept_count = 0;
    double3 from = given[count - 1];
    double from_height = height_over(cut, from);
    for (uint32_t i = 0; i < count && kept_count + 2 <= b->polygon_room; ++i) {
        const double3 to = given[i];
        const double height = height_over(cut, to);
        if ((from_height > 0) != (height > 0)) {
            const double share = from_height / (from_height - height);
            kept[kept_count++] = double3_add_scaled(from, double3_sub(to, from), share);
        }
        if (height <= 0) kept[kept_count++] = to;
        from = to;
        from_height = height;
    }
    b->polygons[0] = kept;
    b->polygons[1] = given;
    return kept_count;
}

static uint32_t start_face(block *b, uint32_t face) {
    const hull *h = b->shape.hull;
    uint32_t count = 0, edge = h->face_edges[face];
    do {
        b->polygons[0][count++] = double3_from(h->vertices[h->edges[edge].origin]);
        edge = h->edges[edge].next;
    } while (edge != h->face_edges[face]);
    return count;
}

/// A square on the cut whose sides are clear of the block.
static uint32_t start_square(block *b, const half_space *cut) {
    const double3 centroid = double3_from(b->shape.centroid);
    const double3 middle = double3_add_scaled(centroid, cut->normal, -height_over(cut, centroid));
    double3 arm = double3_from(vec3_perpendicular(double3_round(cut->normal)));
    for (int i = 0; i < 4; ++i) {
        arm = double3_cross(cut->normal, arm);
        b->polygons[0][i] = double3_add_scaled(middle, arm, 2 * (double)b->shape.core_reach);
    }
    return 4;
}

/// False when there is no memory.
static bool find_corners(const cairn_allocator *heap, block *b, uint32_t cut_count) {
    const uint32_t face_count = b->shape.hull->face_count;
    b->corners.count = 0;
    for (uint32_t face = 0; face < face_count + cut_count; ++face) {
        const half_space *own = face < face_count ? NULL : &b->cuts[face - face_count];
        uint32_t count = own ? start_square(b, own) : start_face(b, face);
        for (uint32_t i = 0; i < cut_count && count > 0; ++i) {
            if (&b->cuts[i] != own) count = clip(b, count, &b->cuts[i]);
        }
        for (uint32_t i = 0; i < count; ++i) {
            const double3 corner = b->polygons[0][i];
            if (own && !block_contains(b, corner)) continue;
            if (!ARRAY_PUSH(heap, &b->corners, double3_round(corner))) return false;
        }
    }
    return true;
}

static bool reaches_behind(const block *b, const half_space *cut) {
    const double depth = LEAST_DEPTH * b->shape.hull->tolerance;
    for (uint32_t i = 0; i < b->corners.count; ++i) {
        if (height_over(cut, double3_from(b->corners.items[i])) < -depth) return true;
    }
    return false;
}

cairn_result block_draft_cell(cairn_world *world, block *b, uint32_t cut_count, double min_size) {
    if (!find_corners(&world->allocator, b, cut_count)) return CAIRN_NO_MEMORY;
    for (uint32_t i = 0; i < cut_count; ++i) {
        if (!reaches_behind(b, &b->cuts[i])) return CAIRN_DEGENERATE;
    }
    vec3 *corners = b->corners.items;
    aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < b->corners.count; ++i) bounds = aabb_include(bounds, corners[i]);
    const vec3 place = aabb_center(bounds);
    for (uint32_t i = 0; i < b->corners.count; ++i) corners[i] = vec3_sub(corners[i], place);
    const cairn_shape_def def = {
        .type = CAIRN_SHAPE_HULL, .points = corners, .point_count = b->corners.count};
    return pieces_draft(world, &def, place, min_size);
}
