#include "world/sleep.h"

#include "world/display.h"
#include "world/ends.h"
#include "world/events.h"

// Rest is judged by distance, not speed: no point of a body may stray by more than a small share of
// its reach for REST_TIME. So trembling does not keep it awake, and a slow roll does.
#define REST_TIME 0.5f ///< s
#define REST_SHARE 0.005f
#define REST_LIMIT 0.01f ///< m, for large bodies.

/// With nothing to stop it a body should drift on, unless it is this many times slower still.
#define FREE_REST 0.001f

static void restart_rest(body *b) {
    b->rest_time = 0;
    b->rest_shift = b->rest_turn = vec3_zero();
}

void body_start(cairn_world *world, uint32_t index) {
    body *b = &world->bodies.items[index];
    if (b->type == CAIRN_BODY_STATIC) return;
    b->next_sleeper = NONE;
    restart_rest(b);
    bitset_add(&world->awake, index);
    ++world->awake_count;
    EACH_PAIR_END(end, world, index) bitset_add(&world->active_pairs, end_owner(end));
}

void body_stop(cairn_world *world, uint32_t index) {
    if (!body_is_awake(world, index)) return;
    bitset_remove(&world->awake, index);
    --world->awake_count;
    display_set(world, index);
    EACH_PAIR_END(end, world, index) {
        if (body_is_awake(world, pair_far_body(world, end))) continue;
        bitset_remove(&world->active_pairs, end_owner(end));
    }
}

static void wake_ring(cairn_world *world, uint32_t index) {
    restart_rest(&world->bodies.items[index]);
    while (body_is_asleep(world, index)) {
        const uint32_t next = world->bodies.items[index].next_sleeper;
        body_start(world, index);
        events_note_waking(world, index);
        index = next;
    }
}

static void wake_dynamic(cairn_world *world, uint32_t index) {
    if (index != NONE && world->bodies.items[index].type == CAIRN_BODY_DYNAMIC)
        wake_ring(world, index);
}

void body_wake(cairn_world *world, uint32_t index) {
    wake_ring(world, index);
    if (world->bodies.items[index].type != CAIRN_BODY_KINEMATIC) return;
    EACH_JOINT_END(end, world, index) wake_dynamic(world, joint_far_body(world, end));
}

void body_wake_neighbors(cairn_world *world, uint32_t index) {
    EACH_PAIR_END(end, world, index) {
        const bool touches = pair_at(world, end_owner(end))->first_manifold != NONE;
        if (touches) wake_dynamic(world, pair_far_body(world, end));
    }
    EACH_JOINT_END(end, world, index) wake_dynamic(world, joint_far_body(world, end));
}

/// m. A heap of jointed figures has some limb inching along for minutes, so the larger it is, the
/// less that counts.
static float allowed_stray(const body *b, const island *own) {
    const float per_contact = 0.05f, most = 20;
    const float contacts = own->axis_count > 0 ? (float)(own->link_count - own->joint_count) : 0;
    const float leeway = float_clamp(per_contact * contacts, 1, most);
    return float_min(leeway * REST_SHARE * b->reach, REST_LIMIT);
}

static bool has_rested(cairn_world *world, uint32_t index, const island *own) {
    body *b = &world->bodies.items[index];
    const rigid *r = &world->rigids.items[index];
    if (b->type == CAIRN_BODY_KINEMATIC) return !rigid_is_moving(r);
    // While it waits for the rest of its island, what it strayed long ago is forgotten.
    const float time_step = (float)world->settings.time_step;
    const float kept = b->rest_time < REST_TIME ? 1 : float_max(1 - time_step / REST_TIME, 0);
    b->rest_time += time_step;
    b->rest_shift = vec3_add_scaled(r->shift, b->rest_shift, kept);
    b->rest_turn = vec3_add_scaled(r->turn, b->rest_turn, kept);
    const float strayed = vec3_length(b->rest_shift) + vec3_length(b->rest_turn) * b->reach;
    const bool is_held = world->solver.plan.graph.nodes.items[index].is_supported;
    const float allowed = allowed_stray(b, own) * (is_held ? 1 : FREE_REST);
    if (strayed > allowed || own->is_driven || own->is_running) restart_rest(b);
    return b->rest_time >= REST_TIME;
}

/// Adds a body to the ring whose first member is `*ring`.
static void fall_asleep(cairn_world *world, uint32_t index, uint32_t *ring) {
    body *bodies = world->bodies.items;
    if (*ring == NONE) *ring = bodies[index].next_sleeper = index;
    bodies[index].next_sleeper = bodies[*ring].next_sleeper;
    bodies[*ring].next_sleeper = index;
    rigid *r = &world->rigids.items[index];
    r->velocity = r->angular_velocity = r->shift = r->turn = vec3_zero();
    bodies[index].expected_velocity = bodies[index].expected_spin = vec3_zero();
    body_stop(world, index);
    events_add(world, (cairn_event){.type = CAIRN_EVENT_SLEEP, .body_a = body_id_of(world, index)});
}

void sleep_resting_islands(cairn_world *world) {
    enum { RESTLESS = INT32_MAX };
    if (!world->settings.sleep) return;
    const island_graph *graph = &world->solver.plan.graph;
    uint32_t *rings = world->island_rings.items;
    for (uint32_t i = 0; i < graph->islands.count; ++i) rings[i] = NONE;
    for (uint32_t i = 0; i < world->awake_list.count; ++i) {
        const uint32_t index = world->awake_list.items[i], own = graph->nodes.items[index].island;
        if (!has_rested(world, index, &graph->islands.items[own])) rings[own] = RESTLESS;
    }
    for (uint32_t i = 0; i < world->awake_list.count; ++i) {
        const uint32_t index = world->awake_list.items[i];
        uint32_t *ring = &rings[graph->nodes.items[index].island];
        if (*ring != RESTLESS) fall_asleep(world, index, ring);
    }
}
