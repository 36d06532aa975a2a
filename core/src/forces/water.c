// Buoyancy. By the divergence theorem, the volume under a plane with the normal n is the integral
// over the wetted surface of h n . dA, where h is the height over the plane. The lid adds nothing,
// since h is zero there, and neither does a cut at right angles to it.
#include "forces/fluid.h"
#include "world/ends.h"

/// A floating body may sleep once it bobs by less than this share of its draught.
#define CALM 0.001f

/// See spring_damping().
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
    float waterplane[WAYS]; ///< Its second moments about the principal axes, and its area.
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
    const float column = -w->weight * lid * height, arms[WAYS] = {arm.x, arm.y, arm.z, 1};
    sum->volume += column;
    sum->moment = vec3_add_scaled(sum->moment, vec3_add_scaled(point, up, -height / 2), column);
    for (int way = 0; way < WAYS; ++way) {
        sum->waterplane[way] += w->lid_weight * lid * arms[way] * arms[way];
    }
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

// A spring too stiff for the step gets the inertia SPRING_STEPS k h², and about critical damping.
// That much keeps the sum of heave, roll and pitch stable even when one corner bears them all.
static float spring_damping(bather *b, int way, float stiffness, float ahead, float ratio) {
    const float h = b->time_step, own = b->inertias[way];
    const float most = float_max(stiffness, ahead * own / b->inertias[TRAVEL]);
    const float inertia = float_max(own, SPRING_STEPS * most * h * h);
    b->stiffness[way] += SPRING_STEPS * most;
    return 2 * ratio * sqrtf(stiffness) * sqrtf(inertia) + 2 * most * h * (1 - own / inertia);
}

/// The waves that a body makes take its energy in proportion to speed, which quadratic drag alone
/// would take for ever to do. Its skin slows its spin likewise.
static void add_waves(bather *b, const pool *p, const displacement *sum) {
    const float g = vec3_length(b->gravity), density = p->def->density,
                ratio = p->def->damping_ratio;
    const float mass = b->inertias[TRAVEL];
    const float skin_rate = ratio * sqrtf(g / b->reach) * density * sum->volume / mass;
    const vec3 up = face_of(p, p->top).normal;
    const float ahead = stiffness_ahead(b, p, sum);
    float rates[WAYS];
    for (int way = 0; way < TRAVEL; ++way) {
        const float own = vec3_at(sum->moment, way);
        const float arm = sqrtf(float_max(vec3_length_squared(sum->moment) - own * own, 0));
        const float stiffness = density * g * (float_max(sum->waterplane[way], 0) + arm);
        rates[way] = spring_damping(b, way, stiffness, ahead, ratio) + skin_rate * b->inertias[way];
    }
    const float stiffness = density * g * float_max(sum->waterplane[TRAVEL], 0);
    rates[TRAVEL] = spring_damping(b, TRAVEL, stiffness, ahead, ratio);
    for (int way = 0; way < WAYS; ++way) b->damping[way] += 1.5f * rates[way];

    const vec3 stream = vec3_sub(quat_unrotate(b->orientation, p->def->velocity), b->velocity);
    const float rising = vec3_dot(stream, up),
                drifting = 0.5f * ratio * sqrtf(stiffness) * sqrtf(mass);
    b->force = vec3_add_scaled(b->force, stream, drifting);
    b->force = vec3_add_scaled(b->force, up, rising * (rates[TRAVEL] - drifting));
    b->torque = vec3_sub(b->torque, vec3_mul(b->spin, (vec3){rates[0], rates[1], rates[2]}));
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
    // However little drag there is, one step may not carry it farther than its own size.
    b->stiffness[TRAVEL] += vec3_length(buoyancy) * sum.volume / b->reach;
    add_waves(b, &p, &sum);
    const plane surface = face_of(&p, p.top);
    if (!b->has_surface || surface.offset > b->surface.offset) b->surface = surface;
    b->has_surface = true;
}
