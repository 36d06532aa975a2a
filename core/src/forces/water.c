// Buoyancy. By the divergence theorem, the volume under a plane with the normal n is the integral
// over the wetted surface of h n . dA, where h is the height over the plane. The lid adds nothing,
// since h is zero there, and neither does a cut at right angles to it.
#include "forces/fluid.h"
#include "world/ends.h"

/// A floating body may sleep once it bobs by less than this share of its draught.
#define CALM 0.001f

/// See spring_of().
#define SPRING_STEPS 6.0f

/// Faces 2 i and 2 i + 1 of the box look along its axis i and against it.
typedef struct {
    const cairn_field_def *def;
    mat3 axes;
    field_box box;
    int top;
} pool;

/// Of the part of a body that is in the water.
typedef struct {
    float volume;
    vec3 moment;
    float waterplane;        ///< m², the area that the surface cuts.
    vec3 waterplane_arm;     ///< m³, the integral over that of point × up.
    vec3 waterplane_moments; ///< m⁴, about the principal axes.
    /// Of the colliders' bounds: m, their least height over the surface, and m², their area on it.
    float keel, footprint;
} displacement;

typedef struct {
    drag_sums drag;
    displacement *sum;
    float weight, lid_weight;
} water_sums;

static void water_visit(skin *s, vec3 point, vec3 area) {
    const water_sums *w = (const water_sums *)s;
    displacement *sum = w->sum;
    const vec3 up = s->cuts[0].normal, arm = vec3_cross(point, up);
    const float height = height_over(s->cuts[0], point), lid = -vec3_dot(area, up);
    const float column = -w->weight * lid * height, cut = w->lid_weight * lid;
    sum->volume += column;
    sum->moment = vec3_add_scaled(sum->moment, vec3_add_scaled(point, up, -height / 2), column);
    sum->waterplane += cut;
    sum->waterplane_arm = vec3_add_scaled(sum->waterplane_arm, arm, cut);
    sum->waterplane_moments = vec3_add_scaled(sum->waterplane_moments, vec3_mul(arm, arm), cut);
    drag_visit(s, point, area);
}

/// How far a box reaches toward a face.
static float reach_toward(vec3 low, vec3 high, int face) {
    return face % 2 ? -vec3_at(low, face / 2) : vec3_at(high, face / 2);
}

static plane face_of(const pool *p, int face) {
    const vec3 axis = face < 2 ? p->axes.x : face < 4 ? p->axes.y : p->axes.z;
    return (plane){face % 2 ? vec3_negate(axis) : axis,
                   reach_toward(p->box.low, p->box.high, face)};
}

/// What is under the first face that cuts the collider, less what is beyond the opposite one.
static void dip_collider(bather *b, const pool *p, const collider *c, displacement *sum) {
    const shape_slot *slot = &b->world->shapes.items[c->shape];
    const transform placement = bather_placement(b, c);
    const aabb bounds =
        shape_bounds(&slot->shape, &(transform){mat3_relative(&p->axes, &placement.rotation),
                                                mat3_unapply(&p->axes, placement.translation)});
    float overhangs[6];
    int lid = p->top;
    for (int face = 0; face < 6; ++face) {
        const float offset = face_of(p, face).offset;
        overhangs[face] = reach_toward(bounds.min, bounds.max, face) - offset;
        if (face != p->top && -reach_toward(bounds.min, bounds.max, face ^ 1) > offset) return;
    }
    const float keel = -reach_toward(bounds.min, bounds.max, lid ^ 1) - face_of(p, lid).offset;
    const vec3 size = vec3_sub(bounds.max, bounds.min);
    sum->keel = float_min(sum->keel, keel);
    sum->footprint += vec3_at(size, (lid / 2 + 1) % 3) * vec3_at(size, (lid / 2 + 2) % 3);
    if (keel > 0) return;
    for (int face = 0; face < 6 && overhangs[lid] <= 0; ++face) lid = face;

    for (int pass = 0; pass < (overhangs[lid ^ 1] > 0 ? 2 : 1); ++pass) {
        const float sign = pass ? -1 : 1, share = slot->piece_density > 0 ? slot->piece_density : 1;
        water_sums w = {drag_begin(b, c, p->def), sum, sign * share, 0};
        skin *s = &w.drag.skin;
        s->visit = water_visit;
        s->cuts[0].normal = face_of(p, lid).normal;
        if (overhangs[lid] > 0) { // Otherwise the surface is closed, and any level will do.
            s->cuts[s->cut_count++].offset = sign * face_of(p, lid ^ pass).offset;
            w.lid_weight = lid == p->top && pass == 0 ? share : 0;
        }
        for (int face = 0; face < 6; ++face) {
            if (face / 2 == lid / 2 || overhangs[face] <= 0) continue;
            s->overhangs[s->cut_count] = overhangs[face];
            s->cuts[s->cut_count++] = face_of(p, face);
        }
        skin_walk(s, &slot->shape, &placement);
        drag_end(b, c, p->def, &w.drag, sign);
    }
}

/// N/m, of a spring that would carry the body to its draught. A very light or thin body can cross
/// all of that in a step, so it must be slowed while it is still just over or under the surface.
static float stiffness_ahead(const bather *b, const pool *p, const displacement *sum) {
    const float g = vec3_length(b->gravity), mass = b->inertias[TRAVEL], density = p->def->density;
    const float distance = fabsf(sum->keel) + mass / (density * sum->footprint);
    if (!(distance < SPRING_STEPS * g * b->time_step * b->time_step)) return 0;
    return g * fabsf(density * sum->volume - mass) / distance;
}

typedef struct {
    float stiffness; ///< As a bather's.
    float damping;
} spring;

// A spring too stiff for the step gets the inertia SPRING_STEPS k h², and about critical damping.
// That much keeps the sum of heave, roll and pitch stable even when one corner bears them all.
static spring spring_of(const bather *b, int way, float stiffness, float ahead, float ratio) {
    const float h = b->time_step, own = b->inertias[way];
    const float most = float_max(stiffness, ahead * own / b->inertias[TRAVEL]);
    const float inertia = float_max(own, SPRING_STEPS * most * h * h);
    return (spring){SPRING_STEPS * most, 2 * ratio * sqrtf(stiffness) * sqrtf(inertia) +
                                             2 * most * h * (1 - own / inertia)};
}

static void add_spring(bather *b, int way, spring s) {
    b->stiffness[way] += s.stiffness;
    b->damping[way] += 1.5f * s.damping;
}

/// m, how fast the middle of the waterplane rises for a unit of spin about each axis.
static vec3 flotation_arm(const bather *b, const displacement *sum) {
    const float area = float_max(sum->waterplane, vec3_length(sum->waterplane_arm) / b->reach);
    return area > FLT_MIN ? vec3_scale(sum->waterplane_arm, 1 / area) : vec3_zero();
}

// The waves that a body makes take its energy in proportion to speed, which quadratic drag alone
// would take for ever to do. Its skin slows its spin likewise.
static void damp_turning(bather *b, const pool *p, const displacement *sum) {
    const float g = vec3_length(b->gravity), density = p->def->density,
                ratio = p->def->damping_ratio;
    const float skin_rate =
        ratio * sqrtf(g / b->reach) * density * sum->volume / b->inertias[TRAVEL];
    const vec3 moments =
        vec3_sub(sum->waterplane_moments, vec3_mul(sum->waterplane_arm, flotation_arm(b, sum)));
    float rates[3];
    for (int axis = 0; axis < 3; ++axis) {
        const float own = vec3_at(sum->moment, axis);
        const float arm = sqrtf(float_max(vec3_length_squared(sum->moment) - own * own, 0));
        const float stiffness = density * g * (float_max(vec3_at(moments, axis), 0) + arm);
        spring rolling = spring_of(b, axis, stiffness, stiffness_ahead(b, p, sum), ratio);
        rates[axis] = rolling.damping += skin_rate * b->inertias[axis];
        add_spring(b, axis, rolling);
    }
    b->torque = vec3_sub(b->torque, vec3_mul(b->spin, (vec3){rates[0], rates[1], rates[2]}));
}

static void damp_travel(bather *b, const pool *p, const displacement *sum) {
    const float g = vec3_length(b->gravity), density = p->def->density,
                ratio = p->def->damping_ratio;
    const float mass = b->inertias[TRAVEL], stiffness = density * g * float_max(sum->waterplane, 0);
    spring heaving = spring_of(b, TRAVEL, stiffness, stiffness_ahead(b, p, sum), ratio);
    // However little drag there is, one step may not carry it farther than its own size.
    heaving.stiffness += density * g * sum->volume / b->reach;
    const float drifting = 0.5f * ratio * sqrtf(stiffness) * sqrtf(mass);
    const vec3 up = face_of(p, p->top).normal, slant = vec3_abs(up);
    const vec3 arm = flotation_arm(b, sum);
    for (int axis = 0; axis < 3; ++axis) {
        // Gershgorin's diagonal bound on up upᵀ.
        const float share = vec3_at(slant, axis) * (slant.x + slant.y + slant.z);
        add_spring(b, TRAVEL + axis,
                   (spring){share * heaving.stiffness, share * heaving.damping + drifting});
        const float lever = vec3_at(arm, axis) * vec3_at(arm, axis);
        add_spring(b, axis, (spring){lever * heaving.stiffness, lever * heaving.damping});
    }
    const vec3 stream = vec3_sub(quat_unrotate(b->orientation, p->def->velocity), b->velocity);
    b->force = vec3_add_scaled(b->force, stream, drifting);
    const float rising = vec3_dot(stream, up),
                push = heaving.damping * (rising - vec3_dot(b->spin, arm));
    b->force = vec3_add_scaled(b->force, up, push - drifting * rising);
    b->torque = vec3_add_scaled(b->torque, arm, push);
    if (stiffness == 0) return;
    // Bobbing at the speed v, with ω² = k / m, it strays by v / ω from a draught of about g / ω².
    const bool is_calm = fabsf(vec3_dot(b->velocity, up)) * sqrtf(stiffness / mass) < CALM * g;
    b->flotation = !is_calm ? BOBBING : vec3_is_zero(p->def->velocity) ? BECALMED : NOT_AFLOAT;
}

void bathe_in_water(bather *b, const cairn_field_def *water, field_box box) {
    const quat rotation = quat_mul(quat_conjugate(b->orientation), water->rotation);
    pool p = {water, mat3_from_quat(rotation), box, .top = 2};
    for (int face = 0; face < 6; ++face) {
        const vec3 gain = vec3_sub(face_of(&p, face).normal, face_of(&p, p.top).normal);
        if (vec3_dot(gain, b->gravity) < 0) p.top = face;
    }
    displacement sum = {.keel = FLT_MAX};
    EACH_COLLIDER(id, b->world, b->index) {
        const collider *c = &b->world->colliders.items[id];
        if (c->surface.sensor == b->is_all_sensors) dip_collider(b, &p, c, &sum);
    }
    if (sum.footprint == 0) return;
    sum.volume = float_max(sum.volume, 0);
    const vec3 buoyancy = vec3_scale(b->gravity, -water->density); // For each m³.
    b->force = vec3_add_scaled(b->force, buoyancy, sum.volume);
    b->torque = vec3_add(b->torque, vec3_cross(sum.moment, buoyancy));
    damp_turning(b, &p, &sum);
    damp_travel(b, &p, &sum);
    const plane surface = face_of(&p, p.top);
    if (!b->has_surface || surface.offset > b->surface.offset) b->surface = surface;
    b->has_surface = true;
}
