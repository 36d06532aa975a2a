#include "world/sensors.h"

#include "collide/least_gap.h"
#include "world/colliders.h"
#include "world/ends.h"
#include "world/events.h"
#include "world/paths.h"

/// An overlap begins at this share of the pair's size, and ends at none. So what only lies against
/// a sensor, or trembles at its edge, makes no events.
#define ENTRY_DEPTH 0.002f

/// Two ordered colliders over the last step.
typedef struct {
    cairn_world *world;
    const collider *a, *b;
    moving_pair paths;
    axis_cache *cache;
    float depth; ///< m, at which an overlap begins.
} crossing;

static crossing crossing_of(cairn_world *world, const uint32_t colliders[2], axis_cache *cache) {
    const collider *a = &world->colliders.items[colliders[0]];
    const collider *b = &world->colliders.items[colliders[1]];
    const float size =
        float_min(collider_shape(world, a)->inner_radius, collider_shape(world, b)->inner_radius);
    return (crossing){world, a, b, paths_of(world, a, b), cache, ENTRY_DEPTH * size};
}

static float gap_after(const crossing *c, float share, float cutoff) {
    return least_gap_at(&c->paths, share, cutoff, c->cache, &c->world->pair_workers.items[0].narrow,
                        &c->world->allocator);
}

// A body that bounces in a step goes out and back. If b moved against a by u for the share t of the
// step, and by v for the rest, then its shift is u t + v (1 - t), which gives t. Returns u t.
static vec3 corner_of(const crossing *c) {
    const body *bodies = c->world->bodies.items;
    const rigid *rigids = c->world->rigids.items;
    const float time_step = (float)c->world->settings.time_step;
    const vec3 u = vec3_scale(
        vec3_sub(bodies[c->b->body].expected_velocity, bodies[c->a->body].expected_velocity),
        time_step);
    const vec3 v =
        vec3_scale(vec3_sub(rigids[c->b->body].velocity, rigids[c->a->body].velocity), time_step);
    const vec3 shift = vec3_sub(c->paths.b.velocity, c->paths.a.velocity), change = vec3_sub(u, v);
    const float squared = vec3_length_squared(change), least = c->depth / ENTRY_DEPTH;
    if (!(squared > least * least)) return vec3_zero();
    return vec3_scale(u, float_clamp(vec3_dot(vec3_sub(shift, v), change) / squared, 0, 1));
}

/// For two that do not overlap at the end of the step: whether they did at any time in it.
static bool has_passed_through(const crossing *c, vec3 corner) {
    if (gap_after(c, 0, 0) < -2 * c->depth) return true;
    moving_pair out = c->paths, back = c->paths;
    out.a.velocity = out.a.angular_velocity = out.b.angular_velocity = vec3_zero();
    out.b.velocity = corner;
    back.offset = vec3_add(back.offset, corner);
    back.b.velocity = vec3_sub(back.b.velocity, corner);
    const float depth = 4 * c->depth; // A sweep may stop at half of this.
    return (!vec3_is_zero(corner) && paths_meet_after(c->world, &out, depth) < 1) ||
           paths_meet_after(c->world, &back, depth) < 1;
}

typedef enum { APART, PASSED_THROUGH, OVERLAPPING } outcome;

static outcome outcome_of(const crossing *c, bool was_overlapping) {
    const moving_shape *a = &c->paths.a, *b = &c->paths.b;
    if (was_overlapping) return gap_after(c, 1, 0) < 0 ? OVERLAPPING : APART;
    const vec3 corner = corner_of(c);
    const float travel =
        vec3_length(corner) + vec3_length(vec3_sub(vec3_sub(b->velocity, a->velocity), corner)) +
        vec3_length(a->angular_velocity) * a->reach + vec3_length(b->angular_velocity) * b->reach;
    const float gap = gap_after(c, 1, travel);
    if (gap < -c->depth) return OVERLAPPING;
    return gap < travel - c->depth && has_passed_through(c, corner) ? PASSED_THROUGH : APART;
}

static void note_passage(cairn_world *world, const uint32_t colliders[2]) {
    events_note(world, CAIRN_EVENT_CONTACT_BEGIN, colliders, NONE);
    events_note(world, CAIRN_EVENT_CONTACT_END, colliders, NONE);
}

static void update_pair(cairn_world *world, uint32_t id) {
    pair *p = pair_at(world, id);
    const crossing c = crossing_of(world, p->colliders, &p->cache);
    const outcome found = p->is_muted ? APART : outcome_of(&c, p->is_touching);
    events_set_touching(world, id, found == OVERLAPPING);
    if (found == PASSED_THROUGH) note_passage(world, p->colliders);
}

/// A body that was struck may have crossed what it has no pair with. If it is still in that, the
/// next step's pair will tell.
static void sweep_unpaired(cairn_world *world, uint32_t id) {
    const collider *own = &world->colliders.items[id];
    path_find_nearby(world, own);
    for (uint32_t i = 0; i < world->nearby.count; ++i) {
        const uint32_t other_id = world->nearby.items[i];
        const collider *other = &world->colliders.items[other_id];
        if (own->surface.sensor == other->surface.sensor ||
            !colliders_may_meet(world, own, other) ||
            broad_phase_overlaps(&world->broad_phase, id, other_id) ||
            bodies_are_muted(world, own->body, other->body)) {
            continue;
        }
        const bool is_ordered = colliders_are_ordered(world, own, other);
        const uint32_t colliders[2] = {is_ordered ? id : other_id, is_ordered ? other_id : id};
        const crossing c = crossing_of(world, colliders, &(axis_cache){0});
        if (outcome_of(&c, false) == PASSED_THROUGH) note_passage(world, colliders);
    }
}

void sensors_update(cairn_world *world) {
    if (world->sensor_count == 0) return;
    for (uint32_t i = 0; i < world->watched_pairs.count; ++i) {
        const uint32_t id = world->watched_pairs.items[i];
        if (pair_at(world, id)->is_sensor) update_pair(world, id);
    }
    for (uint32_t i = 0; i < world->awake_list.count; ++i) {
        const uint32_t index = world->awake_list.items[i];
        if (!has_strayed(world, index, (float)world->settings.time_step)) continue;
        EACH_COLLIDER(id, world, index) sweep_unpaired(world, id);
    }
}
