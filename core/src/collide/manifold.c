#include "collide/manifold.h"

/// Under even pressure a rod resists twisting at half of the way to its ends, and a square at
/// 0.3826 of its side, which is this much more of the way to its corners.
#define SQUARE_GAIN 0.0411f

/// A point that bears a load counts as touching within this share of the pair's size. Closing such
/// a gap by velocity, while overlaps are undone by position, would rock a stack ever harder.
#define SNAP 0.002f

typedef struct {
    vec3 first, second;
} tangents;

static tangents tangents_of(vec3 normal) {
    const vec3 first = vec3_perpendicular(normal);
    return (tangents){first, vec3_cross(normal, first)};
}

/// Friction acts at the middle of the points that touch, not of those that only may.
static void place_anchor(manifold *m, const patch *p, float size) {
    const float touching = float_max(p->points[0].gap, 0) + GRAZE * size;

    const vec3 origin = p->points[0].position;
    vec3 sum = vec3_zero();
    float count = 0, radii = 0;
    for (uint32_t i = 0; i < p->count; ++i) {
        if (p->points[i].gap > touching) continue;
        sum = vec3_add(sum, vec3_sub(p->points[i].position, origin));
        count += 1;
    }
    m->arm_a = vec3_add_scaled(origin, sum, 1 / count);
    vec3 last = vec3_zero();
    float widest = 0; // m², twice the area between the anchor and two points.
    for (uint32_t i = 0; i < (uint32_t)count; ++i) {
        const vec3 spoke = vec3_sub(p->points[i].position, m->arm_a);
        radii += vec3_length(spoke);
        widest = float_max(widest, fabsf(vec3_dot(vec3_cross(last, spoke), p->normal)));
        last = spoke;
    }
    if (count == 1 || radii == 0) return;
    const float radius = radii / count, squareness = float_min(widest / (radius * radius), 1);
    m->twist_radius = (0.5f + SQUARE_GAIN * squareness * sqrtf(squareness)) * p->fullness * radius;
}

/// The solver visits points in order, and the deepest should have the first chance to take a load.
static patch deepest_first(patch p) {
    for (uint32_t i = 1; i < p.count; ++i) {
        const patch_point point = p.points[i];
        uint32_t place = i;
        for (; place > 0 && p.points[place - 1].gap > point.gap; --place)
            p.points[place] = p.points[place - 1];
        p.points[place] = point;
    }
    return p;
}

void manifold_make(manifold *m, const touch *t, float size) {
    const patch sorted = deepest_first(t->patch), *p = &sorted;
    *m = (manifold){.normal = p->normal,
                    .arm_a = p->points[0].position,
                    .gaps = {p->points[0].gap, NO_GAP, NO_GAP, NO_GAP},
                    .count = (uint8_t)p->count,
                    .radii = {t->radii[0], t->radii[1]},
                    .next = NONE,
                    .is_predicted = t->is_predicted,
                    .is_led = t->is_led};
    if (p->count > 1) {
        place_anchor(m, p, size);
        const tangents axes = tangents_of(p->normal);
        for (uint32_t i = 0; i < p->count; ++i) {
            const vec3 from_anchor = vec3_sub(p->points[i].position, m->arm_a);
            m->levers[0][i] = vec3_dot(from_anchor, axes.second);
            m->levers[1][i] = -vec3_dot(from_anchor, axes.first);
            m->gaps[i] = p->points[i].gap;
        }
    }
    m->arm_b = vec3_sub(m->arm_a, t->offset);
    wide_store(m->made_gaps, wide_load(m->gaps));
}

vec3 manifold_point(const manifold *m, uint32_t point) {
    const tangents axes = tangents_of(m->normal);
    return vec3_add_scaled(vec3_scale(axes.second, m->levers[0][point]), axes.first,
                           -m->levers[1][point]);
}

static void inherit_forces(manifold *m, const manifold *old, tangents axes, tangents old_axes) {
    // Points are compared on the body that the patch has moved less on: a box, not its floor.
    const vec3 on_a = vec3_sub(old->arm_a, m->arm_a), on_b = vec3_sub(old->arm_b, m->arm_b);
    const vec3 old_anchor = vec3_length_squared(on_a) < vec3_length_squared(on_b) ? on_a : on_b;
    const wide absent = wide_equal(wide_load(m->gaps), wide_splat(NO_GAP));
    for (uint32_t i = 0; i < old->count; ++i) {
        const vec3 point =
            vec3_add_scaled(vec3_add_scaled(old_anchor, old_axes.second, old->levers[0][i]),
                            old_axes.first, -old->levers[1][i]);
        const wide x = wide_sub(wide_load(m->levers[0]), wide_splat(vec3_dot(point, axes.second)));
        const wide y = wide_add(wide_load(m->levers[1]), wide_splat(vec3_dot(point, axes.first)));
        m->inherited_moment[0] += old->forces[i] * vec3_dot(point, axes.second);
        m->inherited_moment[1] -= old->forces[i] * vec3_dot(point, axes.first);
        const wide nearness = wide_select(absent, wide_splat(-FLT_MAX),
                                          wide_negate(wide_add_mul(wide_mul(x, x), y, y)));
        const unsigned nearest = wide_bits(wide_equal(nearness, wide_spread_max(nearness)));
        m->forces[nearest ? first_lane(nearest) : 0] += old->forces[i];
    }
}

void manifold_inherit(manifold *m, const manifold *old) {
    const float load = manifold_load(old);
    if (load == 0) return;
    const tangents axes = tangents_of(m->normal), old_axes = tangents_of(old->normal);
    if (m->count == 1) {
        m->forces[0] += load;
    } else {
        inherit_forces(m, old, axes, old_axes);
    }
    const vec3 drag = vec3_add_scaled(vec3_scale(old_axes.first, old->friction_force.x),
                                      old_axes.second, old->friction_force.y);
    const vec3 friction = {vec3_dot(drag, axes.first), vec3_dot(drag, axes.second),
                           m->twist_radius > 0 ? old->friction_force.z : 0};
    m->friction_force = vec3_add(m->friction_force, friction);
    m->rolling_torque = vec3_add(m->rolling_torque, old->rolling_torque);
}

void manifold_set_gaps(manifold *m, wide gaps, float size) {
    const wide snap =
        wide_and(wide_splat(SNAP * size), wide_less(wide_zero(), wide_load(m->forces)));
    wide_store(m->gaps, wide_max(wide_sub(gaps, snap), wide_min(gaps, wide_zero())));
}

/// Friction goes where the load is. Anywhere else it would make a sliding body swerve.
static void move_anchor_to_load(manifold *m, float load) {
    float center[2];
    for (int k = 0; k < 2; ++k) { // The patch may have shrunk from under the load.
        const wide levers = wide_load(m->levers[k]);
        center[k] =
            float_clamp(m->inherited_moment[k] / load, wide_least(levers), wide_greatest(levers));
    }
    for (uint32_t i = 0; i < m->count; ++i) {
        m->levers[0][i] -= center[0];
        m->levers[1][i] -= center[1];
    }
    const tangents axes = tangents_of(m->normal);
    const vec3 move = vec3_add_scaled(vec3_scale(axes.second, center[0]), axes.first, -center[1]);
    m->arm_a = vec3_add(m->arm_a, move);
    m->arm_b = vec3_add(m->arm_b, move);
}

void manifold_take_up_load(manifold *m, float size) {
    const float load = manifold_load(m);

    if (m->twist_radius > 0 && load >= FLT_MIN) move_anchor_to_load(m, load);
    m->belt[0] = m->belt[1] = 0;
    // A round shape that rolls off an edge leaves a true gap, and must not go on leaning there.
    if (m->radii[0] + m->radii[1] == 0) manifold_set_gaps(m, wide_load(m->gaps), size);
}

wide manifold_opening(const manifold *m, const pair_change *change) {
    const vec3 swing =
        vec3_sub(vec3_cross(change->turn_b, m->arm_b), vec3_cross(change->turn_a, m->arm_a));
    const wide at_anchor = wide_splat(vec3_dot(vec3_add(change->shift, swing), m->normal));
    if (m->count == 1) return at_anchor;
    const tangents axes = tangents_of(m->normal);
    const vec3 turn = vec3_sub(change->turn_b, change->turn_a);
    return wide_add(at_anchor,
                    wide_add(wide_scale(wide_load(m->levers[0]), vec3_dot(turn, axes.first)),
                             wide_scale(wide_load(m->levers[1]), vec3_dot(turn, axes.second))));
}
