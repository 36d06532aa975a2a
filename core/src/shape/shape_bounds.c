// The bounds of a shape once it is placed.
#include "shape/shape.h"

/// Up to here, a hull's bounds come from all its vertices.
enum { MOST_VERTICES_TO_BOUND = 64 };

// The greatest lane of x, of y and of z.
FORCE_INLINE vec3 greatest_of_each(wide3 v) {
    const wide4 rows = wide_transpose(v.x, v.y, v.z, v.z);
    return row_vector(wide_max(wide_max(rows.x, rows.y), wide_max(rows.z, rows.w)));
}

static aabb turned_vertex_bounds(const hull *h, const mat3 *rotation) {
    const wide3 x = wide3_splat(rotation->x), y = wide3_splat(rotation->y);
    const wide3 z = wide3_splat(rotation->z);
    wide3 low = wide3_splat(vec3_splat(FLT_MAX)), high = wide3_splat(vec3_splat(-FLT_MAX));
    for (uint32_t i = 0; i < lane_groups(h->vertex_count); ++i) {
        const wide3 v = h->vertex_lanes[i];
        const wide3 p = wide3_add_scaled(wide3_add_scaled(wide3_scale(x, v.x), y, v.y), z, v.z);
        low = (wide3){wide_min(low.x, p.x), wide_min(low.y, p.y), wide_min(low.z, p.z)};
        high = (wide3){wide_max(high.x, p.x), wide_max(high.y, p.y), wide_max(high.z, p.z)};
    }
    return (aabb){vec3_negate(greatest_of_each(wide3_sub(wide3_zero(), low))),
                  greatest_of_each(high)};
}

// Along a world axis, a unit ball reaches as far as the length of that row of its map. For a disc,
// the row has no y.
static aabb curved_bounds(const curved *c, const transform *placement) {
    mat3 m = placement->rotation;
    if (c->is_stretched) {
        m = (mat3){mat3_apply(&m, c->map.x), mat3_apply(&m, c->map.y), mat3_apply(&m, c->map.z)};
    }
    vec3 squares = vec3_add(vec3_mul(m.x, m.x), vec3_mul(m.z, m.z));
    if (!c->has_caps) squares = vec3_add(squares, vec3_mul(m.y, m.y));
    const vec3 reach = {sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)};
    aabb box = aabb_empty();
    for (int end = 0; end < 2; ++end) {
        const vec3 hub = vec3_add_scaled(placement->translation, m.y, c->levels[end]);
        box = aabb_union(box, aabb_around(hub, vec3_scale(reach, c->radii[end])));
    }
    return box;
}

/// How far a plane reaches along an axis: all the way, unless that is exactly its normal.
static float plane_reach(float along, float beside, float across) {
    return along > 0 && beside == 0 && across == 0 ? 0 : PLANE_REACH;
}

static aabb plane_bounds(vec3 n, vec3 place) {
    const vec3 below = {plane_reach(-n.x, n.y, n.z), plane_reach(-n.y, n.z, n.x),
                        plane_reach(-n.z, n.x, n.y)};
    const vec3 above = {plane_reach(n.x, n.y, n.z), plane_reach(n.y, n.z, n.x),
                        plane_reach(n.z, n.x, n.y)};
    return (aabb){vec3_sub(place, below), vec3_add(place, above)};
}

aabb shape_bounds(const shape *s, const transform *placement) {
    const vec3 place = placement->translation;
    if (s->type == CAIRN_SHAPE_SPHERE || s->type == CAIRN_SHAPE_CAPSULE) {
        const vec3 tip = vec3_scale(vec3_abs(placement->rotation.y), s->half_extents.y);
        return aabb_around(place, vec3_add(tip, vec3_splat(s->radius)));
    }
    if (s->type == CAIRN_SHAPE_HULL && s->hull->vertex_count <= MOST_VERTICES_TO_BOUND) {
        const aabb turned = turned_vertex_bounds(s->hull, &placement->rotation);
        return (aabb){vec3_add(turned.min, place), vec3_add(turned.max, place)};
    }
    if (s->type == CAIRN_SHAPE_BOX) return aabb_transform(s->bounds, placement);
    if (s->curved) return curved_bounds(s->curved, placement);
    if (shape_is_plane(s)) return plane_bounds(mat3_apply(&placement->rotation, s->normal), place);

    // The turned box suits long shapes, and the ball round ones. Both hold the shape.
    const aabb box = aabb_transform(s->bounds, placement);
    const aabb ball =
        aabb_around(transform_apply(placement, s->centroid), vec3_splat(s->core_reach));
    return (aabb){vec3_max(box.min, ball.min), vec3_min(box.max, ball.max)};
}
