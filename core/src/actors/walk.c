#include "actors/walk.h"

#include "query/probe.h"
#include "world/ends.h"

/// Shares of the radius: what heights may be out by, how far from an edge its face is looked for,
/// and the longest stride, which must not span two stairs.
#define SLACK 0.005f
#define TOE 0.02f
#define STRIDE 0.5f

/// A slide leaves its surface by this angle (rad), so that rounding does not meet it again.
#define GLANCE 1e-3f

/// A motion is turned by at most so many surfaces. A very fast one takes longer strides.
enum { MOST_TURNS = 5, MOST_STRIDES = 16 };

void walker_open(walker *w, const cairn_world *world, const character *c) {
    const body *b = &world->bodies.items[c->body.index];
    *w = (walker){.def = &c->def,
                  .up = actor_up(world, c->body),
                  .least_rise = direction_at(c->def.slope_limit).x - 1e-4f,
                  .heading = c->wanted};
    feeler_open(&w->feeler, world, c->body);
    const mat3 axes = mat3_from_quat(b->rotation);
    EACH_COLLIDER(id, world, c->body.index) {
        const collider *own = &world->colliders.items[id];
        if (own->surface.sensor) continue;
        const placed_shape placed = placed_collider(world, own);
        const piece whole = piece_of(&placed);
        const float leg = -piece_bounds(&whole, &axes, b->origin).min.y;
        if (w->radius > 0 && leg <= w->leg) continue;
        w->leg = leg;
        w->radius = placed.shape->inner_radius;
    }
}

/// Moves up to the first hit, if there is one, and leaves in `*share` how much of the way is left.
static bool advance(walker *w, position *at, vec3 path, cairn_hit *hit, float *share) {
    const bool is_hit = feel_with_body(&w->feeler, *at, path, hit);
    *share = is_hit ? float_max(1 - hit->distance / vec3_length(path), 0) : 0;
    *at = position_add(*at, vec3_scale(path, 1 - *share));
    return is_hit;
}

static vec3 glance_off(vec3 motion, vec3 normal) {
    const vec3 along = vec3_across(motion, normal);
    return vec3_add_scaled(along, normal, GLANCE * vec3_length(along));
}

position walker_drift(walker *w, position from, vec3 motion) {
    cairn_hit hit;
    float share;
    for (int i = 0; i < MOST_TURNS && advance(w, &from, motion, &hit, &share); ++i) {
        motion = glance_off(vec3_scale(motion, share), hit.normal);
    }
    return from;
}

position walker_escape(walker *w, position from) {
    const float allowed = SLACK * w->radius;
    cairn_hit hit;
    for (int i = 0; i < MOST_TURNS; ++i) {
        if (!feel_overlap(&w->feeler, from, &hit) || hit.distance >= -allowed) break;
        from = walker_drift(w, from, vec3_scale(hit.normal, -hit.distance - allowed / 2));
    }
    return from;
}

static bool is_gentle(const walker *w, vec3 normal) {
    return vec3_dot(normal, w->up) >= w->least_rise;
}

/// On an edge the normal of a hit is that of the capsule. A ray just past the edge finds the face.
static vec3 face_of(walker *w, const cairn_hit *hit) {
    const float toe = TOE * w->radius;
    const vec3 outward = vec3_normalize_or(vec3_across(hit->normal, w->up), vec3_zero());
    const vec3 offset = vec3_add_scaled(vec3_scale(outward, -toe), w->up, 4 * toe);
    cairn_hit face;
    const bool is_found =
        !vec3_is_zero(outward) && feel_with_ray(&w->feeler, position_add(hit->point, offset),
                                                vec3_scale(w->up, -8 * toe), &face);
    return is_found && is_gentle(w, face.normal) ? face.normal : hit->normal;
}

/// m, of a point above some ground: above its level or above its plane, whichever is nearer.
static float height_above(const walker *w, const cairn_hit *ground, position point) {
    const vec3 offset = position_sub(point, ground->point);
    const float level = vec3_dot(offset, w->up);
    const float sloped = vec3_dot(offset, ground->normal) / vec3_dot(w->up, ground->normal);
    return level * sloped < 0 ? 0 : fabsf(level) < fabsf(sloped) ? level : sloped;
}

/// Whether a hit can be stood on, coming from the ground `from`. If so it gets its face's normal.
static bool take_footing(walker *w, const cairn_hit *from, cairn_hit *hit) {
    if (vec3_dot(hit->normal, w->up) <= 0) return false;
    const vec3 face = face_of(w, hit);
    const float slack = SLACK * w->radius, height = height_above(w, from, hit->point);
    // A round foot first meets a slope this high up it.
    const bool is_edge = vec3_dot(face, hit->normal) < 0.9999f;
    const float lead = is_edge ? 0 : w->radius * (1 - vec3_dot(face, w->up));
    if (!is_gentle(w, face) || height > float_max(w->def->step_height, lead) + slack ||
        height < -w->def->snap_distance - slack) {
        return false;
    }
    // On its way over an edge it keeps hold only if there is a stair below.
    if (!is_gentle(w, hit->normal) && vec3_dot(w->heading, hit->normal) > 0) {
        const vec3 outward = vec3_scale(vec3_across(hit->normal, w->up), w->radius);
        const vec3 drop = vec3_scale(w->up, -w->def->snap_distance - slack);
        cairn_hit below;
        if (!feel_with_ray(&w->feeler, position_add(hit->point, outward), drop, &below))
            return false;
    }
    hit->normal = face;
    return true;
}

/// Two steep faces hold it if the groove between them is gentle. If so `hit` gets that normal.
static bool take_groove(const walker *w, vec3 other_normal, cairn_hit *hit) {
    const vec3 groove = vec3_normalize_or(vec3_cross(other_normal, hit->normal), w->up);
    const vec3 normal = vec3_normalize_or(vec3_across(w->up, groove), vec3_zero());
    const bool face_each_other =
        vec3_dot(vec3_cross(other_normal, normal), vec3_cross(hit->normal, normal)) < 0;
    if (!face_each_other || !is_gentle(w, normal)) return false;
    hit->normal = normal;
    return true;
}

/// Comes down by up to `reach`. Without ground there, it stays where it was.
static stance settle(walker *w, stance s, float reach) {
    const vec3 down = vec3_scale(w->up, -reach);
    stance landed = s;
    float share;
    if (advance(w, &landed.origin, down, &landed.ground, &share)) {
        if (take_footing(w, &s.ground, &landed.ground)) return landed;
        // At the foot of a steep face there may still be ground.
        const vec3 steep = landed.ground.normal;
        if (advance(w, &landed.origin, glance_off(vec3_scale(down, share), steep), &landed.ground,
                    &share) &&
            (take_footing(w, &s.ground, &landed.ground) || take_groove(w, steep, &landed.ground))) {
            return landed;
        }
        s.obstacle = vec3_normalize_or(vec3_across(steep, w->up), vec3_zero());
    }
    s.ground.body = (cairn_body_id){0};
    return s;
}

stance walker_land(walker *w, position from, float reach) {
    const cairn_hit feet = {.point = walker_feet(w, from), .normal = w->up};
    return settle(w, (stance){.origin = from, .ground = feet}, reach);
}

// Raised into the plane of the normal g, a level motion m closes on a wall of normal n by
//   n . (m - up (m . g) / (up . g)) = m . (n - g (n . up) / (up . g)).
// So that last vector, which is level, is the wall as a walker meets it. It cannot be climbed.
static stance slide(walker *w, stance s, vec3 motion, vec3 footing) {
    vec3 last_wall = vec3_zero();
    for (int i = 0; i < MOST_TURNS; ++i) {
        const vec3 path =
            vec3_add_scaled(walker_along(w, motion, footing), w->up, GLANCE * vec3_length(motion));
        cairn_hit hit;
        float share;
        if (!advance(w, &s.origin, path, &hit, &share)) break;
        motion = vec3_scale(motion, share);
        const vec3 normal = hit.normal;
        if (is_gentle(w, normal) && take_footing(w, &s.ground, &hit)) {
            footing = normal;
            s.ground = hit;
            continue;
        }
        const float tilt = vec3_dot(normal, w->up) / vec3_dot(footing, w->up);
        const vec3 wall = vec3_normalize_or(vec3_add_scaled(normal, footing, -tilt), vec3_zero());
        s.is_blocked = true;
        if (rigid_is_dynamic(&w->feeler.world->rigids.items[hit.body.index])) s.obstacle = wall;
        motion = glance_off(motion, wall);
        if (vec3_dot(motion, last_wall) < 0) break; // In a corner.
        last_wall = wall;
    }
    return s;
}

/// Up, across and down. False if being raised takes it no farther than `to_beat` (m).
static bool step_over(walker *w, stance from, vec3 motion, float to_beat, stance *out_stance) {
    const float height = w->def->step_height + SLACK * w->radius;
    cairn_hit ceiling;
    float share;
    advance(w, &from.origin, vec3_scale(w->up, height), &ceiling, &share);
    const stance across = slide(w, from, motion, w->up);
    const vec3 way = position_sub(across.origin, from.origin);
    if (vec3_dot(way, motion) <= to_beat * vec3_length(motion)) return false;
    *out_stance = settle(w, across, height * (1 - share) + TOE * w->radius);
    return true;
}

static bool has_gained(const stance *from, const stance *to, vec3 direction, float to_beat) {
    return to->ground.body.generation != 0 &&
           vec3_dot(position_sub(to->origin, from->origin), direction) > to_beat;
}

static stance take_stride(walker *w, stance from, vec3 motion) {
    const stance slid = slide(w, from, motion, from.ground.normal);
    const vec3 direction = vec3_normalize_or(motion, vec3_zero());
    const float to_beat =
        vec3_dot(position_sub(slid.origin, from.origin), direction) + 0.01f * vec3_length(motion);
    stance over;
    if (slid.is_blocked && step_over(w, from, motion, to_beat, &over)) {
        if (has_gained(&from, &over, direction, to_beat)) return over;
        // A short stride may not reach the top of a kerb whose face leans back.
        if (step_over(w, from, vec3_scale(direction, STRIDE * w->radius), to_beat, &over) &&
            has_gained(&from, &over, direction, to_beat) &&
            height_above(w, &from.ground, over.ground.point) > TOE * w->radius) {
            return over;
        }
    }
    return settle(w, slid, w->def->snap_distance + TOE * w->radius);
}

stance walker_walk(walker *w, stance from, vec3 motion) {
    const float strides = vec3_length(motion) / (STRIDE * w->radius);
    const int count = strides < MOST_STRIDES ? 1 + (int)strides : MOST_STRIDES;
    const vec3 each = vec3_scale(motion, 1 / (float)count);
    for (int i = 0; i < count; ++i) {
        from.is_blocked = false;
        from = from.ground.body.generation != 0 ? take_stride(w, from, each)
                                                : slide(w, from, each, from.ground.normal);
    }
    return from;
}
