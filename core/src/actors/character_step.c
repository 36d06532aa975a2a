// A character's step. The solver moves it like any body, so it pushes, is pushed and weighs on its
// ground with its true mass, and in the air that is all. On foot its path is then taken again by
// casts, among the other bodies' new poses, which makes steps, slopes and rides exact.
#include "actors/walk.h"
#include "world/body_pose.h"
#include "world/colliders.h"
#include "world/display.h"
#include "world/ends.h"
#include "world/materials.h"
#include "world/sleep.h"

/// Shares of the radius: how near the ground it lands when it falls, and when it is put there.
#define FALLING_REACH 0.02f
#define PLACING_REACH 0.2f

/// m/s. Parting from the ground any slower is the solver's error.
#define LEAST_PARTING 0.01f

/// It stands firm against a steady push, such as a wind, of up to this share of its acceleration.
#define BRACING 0.25f

/// The friction of feet that stand, enough for any slope that is likely to be allowed.
#define GRIP 4.0f

static vec3 no_longer_than(vec3 v, float most) {
    const float length = vec3_length(v);
    return length > most ? vec3_scale(v, most / length) : v;
}

/// m/s, at which a velocity both rises and leaves a surface.
static float parting_of(vec3 velocity, vec3 normal, vec3 up) {
    return float_min(vec3_dot(velocity, normal), vec3_dot(velocity, up));
}

static void take_stance(const cairn_world *world, character *c, const walker *w, const stance *s) {
    c->obstacle = s->obstacle;
    c->ground = (foothold){0};
    if (s->ground.body.generation == 0) return;
    c->ground = foothold_at(world, &s->ground, walker_feet(w, s->origin));
    c->touch = s->ground.point;
    c->carried = foothold_velocity(world, &c->ground);
}

/// Finds the ground within reach, unless it is leaving it faster than `parting` (m/s).
static stance land(const cairn_world *world, walker *w, float reach, float parting) {
    const uint32_t index = w->feeler.body.index;
    const position origin = world->bodies.items[index].origin;
    const stance s = walker_land(w, origin, reach * w->radius);
    if (s.ground.body.generation == 0) return s;
    const foothold ground = foothold_at(world, &s.ground, s.ground.point);
    const vec3 own =
        vec3_sub(world->rigids.items[index].velocity, foothold_velocity(world, &ground));
    return parting_of(own, ground.normal, w->up) > parting ? (stance){.origin = origin} : s;
}

void character_place(const cairn_world *world, character *c) {
    walker w;
    walker_open(&w, world, c);
    // Any slower, and a hop would stay within reach.
    const float hop = sqrtf(2 * vec3_length(world->settings.gravity) * PLACING_REACH * w.radius);
    const stance s = land(world, &w, PLACING_REACH, hop);
    c->carried = vec3_zero();
    take_stance(world, c, &w, &s);
    c->origin = world->bodies.items[c->body.index].origin;
    c->is_placed = true;
}

/// The level velocity that its legs, or its leaning in the air, add in this step.
static vec3 effort_of(const cairn_world *world, character *c, vec3 lacking, bool is_on_foot) {
    const float time_step = (float)world->settings.time_step;
    const float most = is_on_foot                ? c->def.acceleration
                       : vec3_is_zero(c->wanted) ? 0
                                                 : c->def.air_acceleration;
    const vec3 change = no_longer_than(lacking, most * time_step);
    const float inward = float_max(-vec3_dot(change, c->obstacle), 0);
    const float strength = c->def.push_force * world->rigids.items[c->body.index].inverse_mass;
    const bool pushes = is_on_foot && vec3_dot(c->wanted, c->obstacle) < 0;
    const float push = float_min(inward + (pushes ? c->resistance : 0), strength * time_step);
    c->push = vec3_scale(c->obstacle, is_on_foot ? -push : 0);
    return vec3_add_scaled(change, c->obstacle, inward);
}

// Casts carry a character for nothing. On ground that gives, such as a rope bridge, that would feed
// its swinging for ever. So there the solver holds one that stands, with equal and opposite forces.
static bool is_swayed(const cairn_world *world, const foothold *ground) {
    return rigid_is_dynamic(&world->rigids.items[ground->body.index]) &&
           vec3_is_zero(foothold_belt(world, ground));
}

void character_begin(cairn_world *world, character *c) {
    const uint32_t index = c->body.index;
    rigid *r = &world->rigids.items[index];
    if (c->jumps || !vec3_is_zero(c->wanted) || foothold_stirs(world, &c->ground))
        body_wake(world, index);
    if (!body_is_awake(world, index)) return;
    if (c->is_placed || !vec3_is_zero(position_sub(world->bodies.items[index].origin, c->origin))) {
        character_place(world, c);
    }

    const walker frame = {.up = actor_up(world, c->body)};
    const vec3 own = vec3_sub(r->velocity, c->carried), level = vec3_across(own, frame.up);
    const vec3 given = vec3_sub(r->velocity, c->velocity);
    const bool is_thrown =
        !c->is_placed && parting_of(given, c->ground.normal, frame.up) > LEAST_PARTING;
    const bool is_on_foot = foothold_exists(world, &c->ground) && !is_thrown &&
                            vec3_dot(c->ground.normal, frame.up) > 0;
    const vec3 lacking = vec3_sub(vec3_across(c->wanted, frame.up), level);
    const vec3 change = effort_of(world, c, lacking, is_on_foot);
    const vec3 stride = vec3_add(level, change);
    c->velocity_before = r->velocity;
    c->stride = vec3_add(stride, c->push);
    c->gait = GAIT_FLYING;
    c->underfoot = is_on_foot ? foothold_velocity(world, &c->ground) : vec3_zero();

    if (!is_on_foot) {
        r->velocity = vec3_add(r->velocity, change);
    } else if (c->jumps && c->def.jump_speed > 0) {
        const vec3 leap = vec3_add_scaled(stride, frame.up, c->def.jump_speed);
        r->velocity = vec3_add(c->underfoot, leap);
    } else if (c->is_still && vec3_is_zero(c->wanted) && is_swayed(world, &c->ground)) {
        c->gait = GAIT_STANDING;
    } else {
        r->velocity = vec3_add(c->underfoot, walker_along(&frame, stride, c->ground.normal));
        c->gait = GAIT_WALKING;
    }
    body_obey_locks(&world->bodies.items[index], r);
    c->launch = r->velocity;
    colliders_update_bounds(world, index);
}

void character_exert(cairn_world *world, const character *c) {
    const uint32_t index = c->body.index;
    rigid *r = &world->rigids.items[index];
    const float rate = world->bodies.items[index].mass / (float)world->settings.time_step;
    if (c->gait == GAIT_WALKING) r->force = vec3_add_scaled(r->force, c->push, rate);

    const bool stands = c->gait == GAIT_STANDING || (c->gait == GAIT_RESTING && c->is_still);
    const vec3 up = actor_up(world, c->body);
    EACH_PAIR_END(end, world, index) {
        if (!rigid_is_dynamic(&world->rigids.items[pair_far_body(world, end)])) continue;
        const pair *p = pair_at(world, end_owner(end));
        const float usual =
            material_friction(&world->colliders.items[p->colliders[0]].surface.material,
                              &world->colliders.items[p->colliders[1]].surface.material, false);
        for (uint32_t i = p->first_manifold; i != NONE;) {
            manifold *m = manifold_at(&world->manifolds, i);
            const float rise = vec3_dot(m->normal, up) * (p->bodies[0] == index ? -1.0f : 1.0f);
            m->friction = stands && rise * GRIP > 1 ? GRIP : usual;
            i = m->next;
        }
    }
}

/// Where its ground has taken it in this step. Ground that was teleported far leaves it behind.
static stance ride(const cairn_world *world, const character *c, walker *w) {
    const float time_step = (float)world->settings.time_step;
    vec3 shift = vec3_add_scaled(foothold_shift(world, &c->ground),
                                 foothold_belt(world, &c->ground), time_step);
    const float speed = vec3_length(foothold_velocity(world, &c->ground));
    if (vec3_length(shift) > w->radius + 2 * speed * time_step) shift = vec3_zero();
    w->feeler.filter.excluded = &c->ground.body;
    w->feeler.filter.excluded_count = 1;
    const position origin = walker_drift(w, c->origin, shift);
    w->feeler.filter.excluded_count = 0;
    return (stance){.origin = origin,
                    .ground = {.body = c->ground.body,
                               .point = position_add(c->touch, shift),
                               .normal = c->ground.normal}};
}

/// What stands still can only slow it. So any speed (m/s) that it has gained over its ground,
/// beyond what falling gives, is from a shove. This also finds its velocity over the ground.
static float shove_of(const cairn_world *world, const character *c, const walker *w,
                      vec3 *out_own) {
    const rigid *r = &world->rigids.items[c->body.index];
    const vec3 planned = walker_along(w, c->stride, c->ground.normal);

    // Ground that speeds up takes its rider along at once only where it presses on the feet.
    const float lift =
        vec3_dot(vec3_sub(foothold_velocity(world, &c->ground), c->underfoot), c->ground.normal);
    *out_own = vec3_add_scaled(vec3_sub(r->velocity, c->underfoot), c->ground.normal, -lift);
    const float fall = vec3_length(world->settings.gravity) * fabsf(r->gravity_scale) *
                       (float)world->settings.time_step;
    const float fallen = vec3_dot(*out_own, w->up) < 0 ? fall : 0;
    return vec3_length(*out_own) - 1.001f * vec3_length(planned) - fallen;
}

/// False if it has been lifted off its feet.
static bool walk(cairn_world *world, character *c, walker *w, stance *out_stance) {
    const float time_step = (float)world->settings.time_step;
    vec3 own;
    const float shove = shove_of(world, c, w, &own);
    if (float_min(shove, parting_of(own, c->ground.normal, w->up)) > LEAST_PARTING) return false;
    const bool is_shoved = shove > LEAST_PARTING + BRACING * c->def.acceleration * time_step;
    const rigid *r = &world->rigids.items[c->body.index];
    w->heading = rigid_free_shift(r, is_shoved ? vec3_across(own, w->up) : c->stride);
    const stance from = ride(world, c, w);
    stance to = walker_walk(w, from, vec3_scale(w->heading, time_step));
    const vec3 moved = vec3_across(position_sub(to.origin, from.origin), w->up);
    c->resistance = float_max(vec3_dot(vec3_sub(own, c->stride), to.obstacle), 0);
    c->stride = no_longer_than(vec3_scale(moved, 1 / time_step), vec3_length(w->heading));
    // It goes on at the speed of what it pushes.
    const bool is_on_foot = to.ground.body.generation != 0;
    const float closing = float_min(vec3_dot(vec3_sub(c->stride, own), to.obstacle), 0);
    if (is_on_foot) c->stride = vec3_add_scaled(c->stride, to.obstacle, -closing);
    to.origin = walker_escape(w, to.origin);
    *out_stance = to;
    return true;
}

/// Ends the step at another place than the solver's, and turned with its ground.
static void move_body(cairn_world *world, const character *c, position origin, vec3 turn) {
    body *b = &world->bodies.items[c->body.index];
    rigid *r = &world->rigids.items[c->body.index];
    const vec3 change = rigid_free_shift(r, position_sub(origin, b->origin));
    if (r->locks & LINEAR_LOCKS) origin = position_add(b->origin, change);
    const quat rotation = vec3_is_zero(turn)
                              ? b->rotation
                              : quat_normalize(quat_mul(quat_from_turn(turn), b->rotation));
    body_set_origin_pose(b, r, origin, rotation);
    body_obey_locks(b, r);
    r->shift = vec3_add(r->shift, change);
    colliders_place(world, c->body.index);
    colliders_update_bounds(world, c->body.index);
    display_amend(world, c->body.index);
}

/// rad, by which its ground turns it in this step.
static vec3 turn_of(const cairn_world *world, const character *c, vec3 up) {
    const vec3 spin = world->rigids.items[c->ground.body.index].angular_velocity;
    return vec3_scale(up, vec3_dot(spin, up) * (float)world->settings.time_step);
}

/// New ground, or ground that is kicked away, takes it along no more suddenly than its legs could.
static vec3 stride_after_walking(const cairn_world *world, const character *c, vec3 up) {
    const vec3 jolt = vec3_across(vec3_sub(c->carried, c->underfoot), up);
    const float most = c->def.acceleration * (float)world->settings.time_step;
    return vec3_add(c->stride, vec3_sub(no_longer_than(jolt, most), jolt));
}

/// A slope has turned some of the fall into a slide, which feet do not allow.
static vec3 stride_after_landing(const rigid *r, const character *c, vec3 up) {
    const vec3 flight = c->gait == GAIT_RESTING ? r->velocity : c->launch;
    return vec3_across(vec3_sub(flight, c->carried), up);
}

static void finish_standing(cairn_world *world, character *c, walker *w) {
    const stance s = land(world, w, PLACING_REACH, INFINITY);
    move_body(world, c, world->bodies.items[c->body.index].origin, turn_of(world, c, w->up));
    take_stance(world, c, w, &s);
}

static void finish_moving(cairn_world *world, character *c, walker *w) {
    rigid *r = &world->rigids.items[c->body.index];
    stance s;
    const bool has_walked = c->gait == GAIT_WALKING && walk(world, c, w, &s);
    const vec3 turn = has_walked ? turn_of(world, c, w->up) : vec3_zero();
    if (has_walked) {
        c->carried = c->underfoot;
    } else {
        s = land(world, w, FALLING_REACH, LEAST_PARTING);
    }
    take_stance(world, c, w, &s);
    c->is_still = false;
    if (!has_walked && s.ground.body.generation == 0) return;
    const vec3 stride =
        has_walked ? stride_after_walking(world, c, w->up) : stride_after_landing(r, c, w->up);
    c->is_still = vec3_length(stride) < LEAST_PARTING;
    r->velocity = vec3_add(c->carried, walker_along(w, stride, s.ground.normal));
    move_body(world, c, s.origin, turn);
}

void character_finish(cairn_world *world, character *c) {
    walker w;
    walker_open(&w, world, c);
    if (c->gait == GAIT_STANDING) {
        finish_standing(world, c, &w);
    } else {
        finish_moving(world, c, &w);
    }
    c->origin = world->bodies.items[c->body.index].origin;
    c->velocity = world->rigids.items[c->body.index].velocity;
    c->is_placed = false;
    c->gait = GAIT_RESTING;
}
