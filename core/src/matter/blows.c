// Shatters bodies that are hit harder than their strength.
#include "matter/pieces.h"
#include "solve/locks.h"
#include "world/ends.h"
#include "world/events.h"

/// Where two bodies pushed hardest in this step, carried along with the first.
static position point_struck(const cairn_world *world, uint32_t own, uint32_t other) {
    vec3 arm = vec3_zero();
    float most = 0;
    EACH_PAIR_END(end, world, own) {
        if (pair_far_body(world, end) != other) continue;
        EACH_MANIFOLD(m, pair_manifolds(world, pair_at(world, end_owner(end)))) {
            if (m->impulse <= most) continue;
            most = m->impulse;
            arm = end % 2 ? m->arm_b : m->arm_a;
        }
    }
    return position_add(world->rigids.items[own].center, arm);
}

// The solver took the hit as if nothing could break. Giving back the impulse beyond the strength
// lets a stone go on through a pane, and the shards of a dropped vase hit the floor one by one.
// It is equal and opposite at one point, so it keeps both momenta. An impulse p there takes k p
// from the speed u at which the two part. They may close no faster than they did, or a body that
// had passed the blow on to the ground would gain energy: p <= (u + speed) / k.
static void give_back(cairn_world *world, const cairn_event *hit, position point, float excess) {
    const cairn_body_id ids[2] = {hit->body_a, hit->body_b};
    const vec3 pushes[2] = {vec3_negate(hit->normal), hit->normal};
    float u = 0, k = 0;
    for (int side = 0; side < 2; ++side) {
        const rigid *r = &world->rigids.items[ids[side].index];
        const vec3 n = pushes[side], lever = vec3_cross(position_sub(point, r->center), n);
        u += vec3_dot(n, r->velocity) + vec3_dot(lever, r->angular_velocity);
        k += r->inverse_mass * vec3_dot(n, rigid_free_shift(r, n)) +
             vec3_dot(lever, rigid_spin_from(r, lever));
    }
    if (k <= 0) return;
    const float impulse = float_clamp((u + hit->speed) / k, 0, excess);
    for (int side = 0; side < 2; ++side) {
        cairn_body_apply_impulse(world, ids[side], vec3_scale(pushes[side], -impulse), &point);
    }
}

/// Only the weaker of two bodies breaks, since the other then bears no more. Equals both do.
static void judge_hit(cairn_world *world, const cairn_event *hit) {
    const cairn_body_id ids[2] = {hit->body_a, hit->body_b};
    breakable *sides[2];
    float weakest = INFINITY;
    for (int side = 0; side < 2; ++side) {
        const bool can_break = check_convex(world, ids[side]) == CAIRN_OK;
        sides[side] = can_break ? breakable_of(&world->matter, ids[side]) : NULL;
        if (sides[side]) weakest = float_min(weakest, sides[side]->def.strength);
    }
    if (hit->impulse <= weakest) return;
    const int own = !rigid_is_dynamic(&world->rigids.items[ids[0].index]);
    const position point = point_struck(world, ids[own].index, ids[1 - own].index);
    give_back(world, hit, point, hit->impulse - weakest);
    for (int side = 0; side < 2; ++side) {
        if (!sides[side] || sides[side]->def.strength > weakest) continue;
        sides[side]->is_struck = true;
        sides[side]->point = point;
    }
}

static void shatter_if_struck(cairn_world *world, cairn_body_id id) {
    breakable *own = breakable_of(&world->matter, id);
    if (!own || !own->is_struck) return;
    const position point = own->point;
    own->is_struck = false;
    // No piece may go untold.
    event_log *log = &world->events;
    const size_t event_count = log->published.count + world->matter.pieces.count + own->def.pieces;
    if (!ARRAY_RESERVE(&world->allocator, &log->published, event_count) ||
        cairn_body_shatter(world, id, NULL, &point, NULL) == CAIRN_NO_MEMORY) {
        log->is_incomplete = true;
    } else {
        world->matter.breakables.items[id.index] = (breakable){0};
    }
}

static void publish_pieces(cairn_world *world) {
    matter_state *m = &world->matter;
    while (m->published_count < m->pieces.count) {
        const cairn_piece *piece = &m->pieces.items[m->published_count++];
        if (piece->kind != CAIRN_PIECE_SHARD) continue;
        events_add(world, (cairn_event){.type = CAIRN_EVENT_FRACTURE,
                                        .body_a = piece->whole,
                                        .body_b = piece->body,
                                        .child_b = piece->number});
    }
}

void break_struck_bodies(cairn_world *world) {
    matter_state *m = &world->matter;
    publish_pieces(world);
    m->pieces.count = m->published_count = 0;
    if (m->breakables.count == 0) return;

    const event_log *log = &world->events;
    const uint32_t end = log->published.count, step = (uint32_t)world->step_count + 1;
    uint32_t first = end;
    while (first > 0 && log->published.items[first - 1].step == step) --first;
    for (uint32_t i = first; i < end; ++i) {
        const cairn_event *event = &log->published.items[i];
        if (event->type == CAIRN_EVENT_HIT) judge_hit(world, event);
    }
    for (uint32_t i = first; i < end; ++i) {
        shatter_if_struck(world, log->published.items[i].body_a);
        shatter_if_struck(world, log->published.items[i].body_b);
    }
    publish_pieces(world);
}
