#include "collide/encounter.h"

#include "collide/curved_touch.h"

bool shapes_are_ordered(const shape *a, const shape *b) {
    static const uint8_t PLACES[] = {
        [CAIRN_SHAPE_HULL] = 0,    [CAIRN_SHAPE_BOX] = 1,    [CAIRN_SHAPE_CYLINDER] = 2,
        [CAIRN_SHAPE_CAPSULE] = 3, [CAIRN_SHAPE_SPHERE] = 4, [CAIRN_SHAPE_MESH] = 5,
        [CAIRN_SHAPE_PLANE] = 5};
    return PLACES[a->type] <= PLACES[b->type];
}

static bool is_mesh(const encounter *e) { return e->moving->b.shape->mesh != NULL; }

/// Whether it is a curved solid that a turn about its own axis leaves as it was.
static bool is_turned(const shape *s) { return s->curved && !s->curved->is_stretched; }

/// m, how fast a unit of its spin can move the surface of its core. For most shapes that is their
/// reach, but a capsule or a wheel that rolls true does not move its surface at all.
static float lever_of(const moving_shape *s) {
    if (s->shape->type != CAIRN_SHAPE_CAPSULE && !is_turned(s->shape)) return s->reach;
    const vec3 axis = vec3_normalize_or(s->angular_velocity, vec3_zero());
    const vec3 centroid = transform_apply(s->placement, s->shape->centroid);
    return vec3_length(vec3_cross(axis, centroid)) +
           vec3_length(vec3_cross(axis, s->placement->rotation.y)) * s->shape->core_reach;
}

/// m/s, the fastest that its spin can move its surface along a unit normal. A spin about the normal
/// moves nothing along it.
static float swing_along(const moving_shape *s, float lever, vec3 normal) {
    const float tilting = vec3_length(vec3_cross(s->angular_velocity, normal));
    if (!s->shape->curved) return tilting * lever;
    return float_min(tilting * s->reach, vec3_length(s->angular_velocity) * lever);
}

static vec3 relative_velocity(const moving_pair *moving) {
    return vec3_sub(moving->b.velocity, moving->a.velocity);
}

static void turn(transform *placement, const moving_shape *s, float time) {
    if (s->reach == 0 || vec3_is_zero(s->angular_velocity)) return;
    const mat3 r = mat3_from_quat(quat_from_turn(vec3_scale(s->angular_velocity, time)));
    const mat3 *old = &placement->rotation;
    *placement =
        (transform){{mat3_apply(&r, old->x), mat3_apply(&r, old->y), mat3_apply(&r, old->z)},
                    mat3_apply(&r, placement->translation)};
}

static vec3 offset_now(const encounter *e) {
    return vec3_add_scaled(e->moving->offset, relative_velocity(e->moving), e->time);
}

/// A plane's point nearest to a's centre of mass, which keeps the numbers small.
static vec3 nearest_on_plane(const encounter *e, const transform *b) {
    const vec3 normal = mat3_apply(&b->rotation, *e->pair.b.plane_normal);
    const double3 near =
        double3_from(vec3_add_scaled(b->translation, relative_velocity(e->moving), e->time));
    const double3 origin = double3_add(near, double3_from(e->moving->offset));
    return vec3_scale(normal, (float)double3_dot(origin, double3_from(normal)));
}

void encounter_seek(encounter *e, float time) {
    e->time = time;
    e->placement_a = *e->moving->a.placement;
    transform b = *e->moving->b.placement;
    if (is_mesh(e)) b.translation = transform_apply(&b, e->triangle.origin);
    if (time > 0) {
        turn(&e->placement_a, &e->moving->a, time);
        turn(&b, &e->moving->b, time);
    }

    const vec3 origin = shape_is_plane(e->moving->b.shape) ? nearest_on_plane(e, &b)
                                                           : vec3_add(b.translation, offset_now(e));
    const mat3 *axes = &e->placement_a.rotation;
    e->pair.b_in_a =
        (transform){{mat3_unapply(axes, b.rotation.x), mat3_unapply(axes, b.rotation.y),
                     mat3_unapply(axes, b.rotation.z)},
                    transform_unapply(&e->placement_a, origin)};
}

void encounter_begin(encounter *e, const moving_pair *moving, axis_cache *cache) {
    e->moving = moving;
    e->cache = cache;

    e->pair.counts = NULL;
    e->pair.lean = vec3_zero();
    e->pair.is_hurried = false;
    e->lever_a = lever_of(&moving->a);
    // Of a plane, only the part under a matters.
    e->lever_b = shape_is_plane(moving->b.shape)
                     ? vec3_length(moving->offset) + moving->a.reach + moving->a.shape->radius
                     : lever_of(&moving->b);
    e->spin_speed = vec3_length(moving->a.angular_velocity) * e->lever_a +
                    vec3_length(moving->b.angular_velocity) * e->lever_b;
    e->pair.size = float_min(moving->a.shape->inner_radius, moving->b.shape->inner_radius);
    convex_set_shape(&e->pair.a, moving->a.shape);
    if (is_mesh(e)) {
        e->triangle.mesh = moving->b.shape->mesh;
        e->triangle.origin = transform_unapply(moving->b.placement, vec3_negate(moving->offset));
    } else {
        convex_set_shape(&e->pair.b, moving->b.shape);
    }
    encounter_seek(e, 0);
}

aabb encounter_mesh_region(const encounter *e, float margin, float duration) {
    const moving_shape *a = &e->moving->a, *b = &e->moving->b;
    const mat3 *axes = &b->placement->rotation, *own = &a->placement->rotation;
    const transform a_in_mesh = {
        {mat3_unapply(axes, own->x), mat3_unapply(axes, own->y), mat3_unapply(axes, own->z)},
        vec3_add(e->triangle.origin, mat3_unapply(axes, a->placement->translation))};
    const vec3 travel = mat3_unapply(axes, vec3_scale(relative_velocity(e->moving), -duration));
    const float swing =
        float_min(vec3_length(a->angular_velocity) * e->lever_a * duration, 2 * a->reach);
    const float lever = vec3_length(e->moving->offset) + vec3_length(travel) + a->reach;
    const float mesh_swing = vec3_length(b->angular_velocity) * duration * lever;
    return aabb_inflate(aabb_sweep(shape_bounds(a->shape, &a_in_mesh), travel),
                        margin + swing + mesh_swing);
}

void encounter_set_triangle(encounter *e, uint32_t triangle) {
    e->triangle.triangle = &e->triangle.mesh->triangles[triangle];
    triangle_load(&e->triangle, &e->pair.b);
    if (e->time != 0) encounter_seek(e, 0);
}

float encounter_measure(encounter *e, float cutoff) {
    if (is_mesh(e)) {
        triangle_measure_plane(&e->pair, e->moving->a.shape->centroid, &e->triangle);
        e->axis = triangle_axis(&e->pair, &e->triangle, cutoff);
    } else {
        e->axis = find_axis(&e->pair, cutoff, e->cache);
    }
    return e->axis.gap;
}

void encounter_measure_afresh(encounter *e, float cutoff) {
    e->cache->normal = vec3_zero();
    encounter_measure(e, cutoff);
}

float encounter_closing_speed(const encounter *e, const pair_axis *axis) {
    const moving_shape *a = &e->moving->a, *b = &e->moving->b;
    const vec3 normal = mat3_apply(&e->placement_a.rotation, axis->normal);
    return swing_along(a, e->lever_a, normal) + swing_along(b, e->lever_b, normal) -
           vec3_dot(relative_velocity(e->moving), normal);
}

static void build_convex_patch(encounter *e, float margin, patch *p) {
    if (!patch_build(&e->pair, &e->axis, margin, p)) {
        e->axis = find_nearest(&e->pair, margin, e->cache);
        patch_build(&e->pair, &e->axis, margin, p);
    }
    // After a graze the old axis leads nowhere: the pair has slid on, over the rim.
    if (p->count == 0 && e->axis.gap < 0) e->cache->normal = vec3_zero();
}

void encounter_touch(encounter *e, float margin, touch *out_touch) {
    patch *p = &out_touch->patch;
    if (is_mesh(e)) {
        triangle_patch(&e->pair, &e->triangle, &e->axis, margin, p);
    } else {
        build_convex_patch(e, margin, p);
    }
    out_touch->radii[0] = e->pair.a.radius;
    out_touch->radii[1] = e->pair.b.radius;
    if (pair_is_curved(&e->pair) && p->count > 0) curved_touch_measure_radii(&e->pair, out_touch);
    p->normal = mat3_apply(&e->placement_a.rotation, p->normal);
    for (uint32_t i = 0; i < p->count; ++i) {
        p->points[i].position = transform_apply(&e->placement_a, p->points[i].position);
    }
    out_touch->offset = vec3_add_scaled(offset_now(e), p->normal, -float_max(e->axis.gap, 0));
    out_touch->is_predicted = e->time > 0;
    out_touch->is_led = false;
}

float touch_parting_speed(const touch *t, const moving_pair *moving, uint32_t point) {
    const vec3 arm_a = t->patch.points[point].position, arm_b = vec3_sub(arm_a, t->offset);
    const vec3 swing = vec3_sub(vec3_cross(moving->b.angular_velocity, arm_b),
                                vec3_cross(moving->a.angular_velocity, arm_a));
    return vec3_dot(vec3_add(relative_velocity(moving), swing), t->patch.normal);
}

// Conservative advancement: no advance is longer than the gap could take to close.
float encounter_advance(encounter *e, float duration, float depth) {
    enum { MAX_ADVANCES = 64 };
    const vec3 velocity = vec3_sub(e->moving->b.velocity, e->moving->a.velocity);
    const float reach = (vec3_length(velocity) + e->spin_speed) * duration;
    float gap = encounter_measure(e, reach);
    const float target = float_min(gap, 0) - depth;
    for (int advance = 0; advance < MAX_ADVANCES && gap > target + 0.5f * depth; ++advance) {
        const float closing = encounter_closing_speed(e, &e->axis);
        if (closing * (duration - e->time) <= gap - target) return duration;
        encounter_seek(e, e->time + (gap - target) / closing);
        gap = encounter_measure(e, reach);
    }
    return e->time;
}
