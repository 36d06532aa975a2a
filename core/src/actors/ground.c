#include "actors/ground.h"

#include "world/ends.h"

/// A body that has since lost that child gives its last.
static const collider *collider_of(const cairn_world *world, uint32_t index, uint32_t child) {
    const collider *colliders = world->colliders.items;
    uint32_t id = world->bodies.items[index].first_collider;
    while (colliders[id].child != child && colliders[id].next != NONE) id = colliders[id].next;
    return &colliders[id];
}

static bool is_solid(void *context, cairn_body_id other, uint32_t child) {
    const feeler *f = context;
    const cairn_world *world = f->world;
    if (other.index == f->body.index || bodies_are_muted(world, f->body.index, other.index)) {
        return false;
    }
    const vec3 side = collider_of(world, other.index, child)->surface.one_way;
    if (vec3_is_zero(side)) return true;
    EACH_PAIR_END(end, world, f->body.index) {
        const pair *p = pair_at(world, end_owner(end));
        const collider *far = &world->colliders.items[p->colliders[end_far_side(end)]];
        if (p->is_passing && far->body == other.index && far->child == child) return false;
    }
    const vec3 outward = quat_rotate(world->bodies.items[other.index].rotation, side);
    return vec3_dot(outward, f->direction) < 0;
}

void feeler_open(feeler *f, const cairn_world *world, cairn_body_id id) {
    const cairn_filter own = collider_of(world, id.index, 0)->surface.filter;
    *f = (feeler){.world = world, .body = id, .filter = cairn_query_filter_default()};
    f->filter.group = own.group;
    f->filter.mask = own.mask;
    f->filter.accept = is_solid;
    f->filter.context = f;
}

// A query refuses a path of no length, which rightly leaves no hit.

bool feel_with_ray(feeler *f, position from, vec3 path, cairn_hit *out_hit) {
    f->direction = path;
    const cairn_ray ray = {from, path, vec3_length(path)};
    return cairn_world_raycast(f->world, &ray, &f->filter, out_hit) == CAIRN_OK &&
           out_hit->body.generation != 0;
}

static bool feel_with(feeler *f, cairn_probe probe, vec3 path, float skin, cairn_hit *out_hit) {
    f->direction = path;
    const cairn_shape_cast cast = {probe, path, vec3_length(path), skin};
    return cairn_world_shape_cast(f->world, &cast, &f->filter, out_hit) == CAIRN_OK &&
           out_hit->body.generation != 0;
}

bool feel_with_ball(feeler *f, position from, vec3 path, float radius, cairn_hit *out_hit) {
    const cairn_probe point = {.position = from, .rotation = quat_identity()};
    return feel_with(f, point, path, radius, out_hit);
}

static cairn_probe body_probe(const feeler *f, position origin) {
    return (cairn_probe){.body = f->body,
                         .position = origin,
                         .rotation = f->world->bodies.items[f->body.index].rotation,
                         .is_moved = true};
}

bool feel_with_body(feeler *f, position from, vec3 path, cairn_hit *out_hit) {
    return feel_with(f, body_probe(f, from), path, 0, out_hit);
}

bool feel_overlap(feeler *f, position origin, cairn_hit *out_hit) {
    f->direction = vec3_zero();
    const cairn_probe probe = body_probe(f, origin);
    return cairn_world_nearest(f->world, &probe, 0, &f->filter, out_hit) == CAIRN_OK &&
           out_hit->body.generation != 0;
}

static vec3 own_point(const cairn_world *world, cairn_body_id id, position point) {
    const body *b = &world->bodies.items[id.index];
    return quat_unrotate(b->rotation, position_sub(point, b->origin));
}

foothold foothold_at(const cairn_world *world, const cairn_hit *hit, position anchor) {
    return (foothold){.body = hit->body,
                      .anchor = anchor,
                      .own_anchor = own_point(world, hit->body, anchor),
                      .normal = hit->normal,
                      .child = hit->child};
}

bool foothold_exists(const cairn_world *world, const foothold *f) {
    return body_exists(world, f->body) && world->bodies.items[f->body.index].is_enabled;
}

const cairn_material *foothold_material(const cairn_world *world, const foothold *f) {
    return &collider_of(world, f->body.index, f->child)->surface.material;
}

vec3 foothold_belt(const cairn_world *world, const foothold *f) {
    const quat rotation = world->bodies.items[f->body.index].rotation;
    return vec3_across(quat_rotate(rotation, foothold_material(world, f)->surface_velocity),
                       f->normal);
}

vec3 foothold_velocity(const cairn_world *world, const foothold *f) {
    const rigid *r = &world->rigids.items[f->body.index];
    const vec3 swing = vec3_cross(r->angular_velocity, position_sub(f->anchor, r->center));
    return vec3_add(vec3_add(r->velocity, swing), foothold_belt(world, f));
}

// As a difference in the body's frame, it is exactly zero for a body that has not moved.
vec3 foothold_shift(const cairn_world *world, const foothold *f) {
    return quat_rotate(world->bodies.items[f->body.index].rotation,
                       vec3_sub(f->own_anchor, own_point(world, f->body, f->anchor)));
}

bool foothold_stirs(const cairn_world *world, const foothold *f) {
    if (f->body.generation == 0) return false;
    return !foothold_exists(world, f) || !vec3_is_zero(foothold_velocity(world, f)) ||
           (world->bodies.items[f->body.index].type != CAIRN_BODY_DYNAMIC &&
            !vec3_is_zero(foothold_shift(world, f)));
}
