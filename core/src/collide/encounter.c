#include "collide/encounter.h"

bool shapes_are_ordered(const shape *a, const shape *b) {
    static const uint8_t PLACES[] = {
        [CAIRN_SHAPE_HULL] = 0,    [CAIRN_SHAPE_BOX] = 1,    [CAIRN_SHAPE_CYLINDER] = 2,
        [CAIRN_SHAPE_CAPSULE] = 3, [CAIRN_SHAPE_SPHERE] = 4, [CAIRN_SHAPE_MESH] = 5,
        [CAIRN_SHAPE_PLANE] = 5};
    return PLACES[a->type] <= PLACES[b->type];
}

static bool is_mesh(const encounter *e) { return e->moving->b.shape->mesh != NULL; }

/// m, the farthest that the core lies from the axis of its spin. A rolling capsule's lies on it.
static float lever_of(const moving_shape *s) {
    if (s->shape->type != CAIRN_SHAPE_CAPSULE) return s->reach;
    const vec3 axis = vec3_normalize_or(s->angular_velocity, vec3_zero());
    return vec3_length(vec3_cross(axis, s->placement->translation)) +
           vec3_length(vec3_cross(axis, s->placement->rotation.y)) * s->shape->half_extents.y;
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

void encounter_seek(encounter *e, float time) {
    e->time = time;
    e->placement_a = *e->moving->a.placement;
    transform b = *e->moving->b.placement;
    if (is_mesh(e)) b.translation = transform_apply(&b, e->triangle.origin);
    if (time > 0) {
        turn(&e->placement_a, &e->moving->a, time);
        turn(&b, &e->moving->b, time);
    }

    const mat3 *axes = &e->placement_a.rotation;
    e->pair.b_in_a =
        (transform){{mat3_unapply(axes, b.rotation.x), mat3_unapply(axes, b.rotation.y),
                     mat3_unapply(axes, b.rotation.z)},
                    transform_unapply(&e->placement_a, vec3_add(b.translation, offset_now(e)))};
}

void encounter_begin(encounter *e, const moving_pair *moving, axis_cache *cache) {
    e->moving = moving;
    e->cache = cache;

    e->pair.counts = NULL;
    e->lever_a = lever_of(&moving->a);
    e->lever_b = lever_of(&moving->b);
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
    // A spin about the normal moves nothing along it.
    const moving_shape *a = &e->moving->a, *b = &e->moving->b;
    const vec3 normal = mat3_apply(&e->placement_a.rotation, axis->normal);
    return vec3_length(vec3_cross(a->angular_velocity, normal)) * e->lever_a +
           vec3_length(vec3_cross(b->angular_velocity, normal)) * e->lever_b -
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
    p->normal = mat3_apply(&e->placement_a.rotation, p->normal);
    for (uint32_t i = 0; i < p->count; ++i) {
        p->points[i].position = transform_apply(&e->placement_a, p->points[i].position);
    }
    out_touch->offset = vec3_add_scaled(offset_now(e), p->normal, -float_max(e->axis.gap, 0));
    out_touch->is_predicted = e->time > 0;
}

float touch_parting_speed(const touch *t, const moving_pair *moving, uint32_t point) {
    const vec3 arm_a = t->patch.points[point].position, arm_b = vec3_sub(arm_a, t->offset);
    const vec3 swing = vec3_sub(vec3_cross(moving->b.angular_velocity, arm_b),
                                vec3_cross(moving->a.angular_velocity, arm_a));
    return vec3_dot(vec3_add(relative_velocity(moving), swing), t->patch.normal);
}
