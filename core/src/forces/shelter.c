#include "forces/shelter.h"

#include "shape/raycast.h"
#include "world/ends.h"

/// Rays lie on a Fibonacci lattice: the i-th is i × STRIDE rows along.
enum { RAYS = 34, STRIDE = 21 };

/// A collider along axes whose z is the flow.
typedef struct {
    const shape *shape;
    transform placement;
    aabb bounds;
} outline;

static outline outline_of(const cairn_world *world, const collider *c, const mat3 *axes) {
    outline o = {.shape = collider_shape(world, c),
                 .placement = {mat3_relative(axes, &c->placement.rotation),
                               mat3_unapply(axes, c->placement.translation)}};
    o.bounds = shape_bounds(o.shape, &o.placement);
    return o;
}

/// The z at which the line through `spot` first meets the collider, or FLT_MAX.
static float depth_at(const outline *o, vec3 spot) {
    const float thickness = o->bounds.max.z - o->bounds.min.z;
    spot.z = o->bounds.min.z;
    if (!aabb_overlaps(o->bounds, (aabb){spot, spot})) return FLT_MAX;
    spot.z -= thickness;
    shape_hit hit;
    const vec3 along = mat3_unapply(&o->placement.rotation, (vec3){0, 0, 1});
    return shape_raycast(o->shape, transform_unapply(&o->placement, spot), along, FLT_MAX, &hit)
               ? spot.z + hit.distance
               : FLT_MAX;
}

/// Fills `spots` with the points where rays meet a collider, and returns how many do.
static int find_spots(const outline *o, vec3 spots[RAYS]) {
    int count = 0;
    for (int i = 0; i < RAYS; ++i) {
        const vec3 share = {((float)i + 0.5f) / RAYS, ((float)(i * STRIDE % RAYS) + 0.5f) / RAYS,
                            0};
        vec3 spot =
            vec3_add(o->bounds.min, vec3_mul(share, vec3_sub(o->bounds.max, o->bounds.min)));
        spot.z = depth_at(o, spot);
        if (spot.z < FLT_MAX) spots[count++] = spot;
    }
    return count;
}

/// With x along the collider's longest side as the flow sees it, so that its bounds are snug.
static mat3 axes_along(const cairn_world *world, const collider *c, vec3 flow) {
    const vec3 half = aabb_half(collider_shape(world, c)->bounds);
    const mat3 *own = &c->placement.rotation;
    const vec3 sides[3] = {own->x, own->y, own->z};
    vec3 across = vec3_zero();
    for (int i = 0; i < 3; ++i) {
        const vec3 seen = vec3_scale(vec3_cross(flow, sides[i]), vec3_at(half, i));
        if (vec3_length_squared(seen) > vec3_length_squared(across)) across = seen;
    }
    const vec3 y = vec3_normalize_or(across, vec3_perpendicular(flow));
    return (mat3){vec3_cross(y, flow), y, flow};
}

float exposure_of(const cairn_world *world, const collider *own, vec3 flow) {
    const shape *solid = collider_shape(world, own);
    const vec3 middle = transform_apply(&own->placement, solid->centroid);
    // Of two faces that are flush, the earlier collider's is in front.
    float bias = 1e-4f * solid->inner_radius;
    mat3 axes;
    vec3 spots[RAYS];
    int total = -1, clear = 0;
    EACH_COLLIDER(id, world, own->body) {
        const collider *c = &world->colliders.items[id];
        if (c == own) bias = -bias;
        if (c == own || c->surface.sensor != own->surface.sensor) continue;
        const shape *s = collider_shape(world, c);
        const vec3 apart = vec3_sub(transform_apply(&c->placement, s->centroid), middle);
        const float reach = solid->core_reach + solid->radius + s->core_reach + s->radius;
        if (vec3_dot(apart, flow) > reach || vec3_length(vec3_cross(apart, flow)) > reach) continue;
        if (total < 0) {
            axes = axes_along(world, own, flow);
            const outline o = outline_of(world, own, &axes);
            total = clear = find_spots(&o, spots);
        }
        const outline other = outline_of(world, c, &axes);
        for (int i = clear; i-- > 0;) {
            if (depth_at(&other, spots[i]) < spots[i].z + bias) spots[i] = spots[--clear];
        }
        if (clear == 0) break;
    }
    return total > 0 ? (float)clear / (float)total : 1;
}
