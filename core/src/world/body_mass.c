#include "world/body_mass.h"

#include "world/check.h"

/// (Iy - Iz) / Ix, or exactly zero when only rounding tells the two apart.
static float gyration_about(double own, double next, double last) {
    const double share = (next - last) / own;
    return fabs(share) < 1e-6 ? 0 : float_clamp((float)share, -1, 1);
}

static cairn_result check_mass(float mass, cairn_mass_distribution *given) {
    if (mass != 0) TRY(check_range(mass, CAIRN_MIN_MASS, CAIRN_MAX_MASS));
    if (given->has_center) TRY(check_offset(given->center));
    if (vec3_is_zero(given->inertia)) return CAIRN_OK;
    for (int i = 0; i < 3; ++i) {
        TRY(check_range(vec3_at(given->inertia, i), CAIRN_MIN_INERTIA, CAIRN_MAX_INERTIA));
    }
    quat *axes = &given->inertia_rotation;
    if (vec3_is_zero(quat_vector(*axes)) && axes->w == 0) *axes = quat_identity();
    return check_rotation(axes);
}

static mass_properties sum_parts(const cairn_world *world, const cairn_collider_def *defs) {
    mass_properties total = {0};
    for (uint32_t i = 0; i < world->parts.count; ++i) {
        const body_part part = world->parts.items[i];
        if (part.density == 0) continue;
        const mass_properties own = shape_mass(&world->shapes.items[part.shape].shape);
        quat rotation = defs[part.child].rotation;
        check_rotation(&rotation);
        mass_add(&total, &own, part.density, defs[part.child].position, rotation);
    }
    return total;
}

static void make_weightless(body *b, rigid *r) {
    b->mass = r->inverse_mass = 0;
    b->own_center = r->inverse_moments = r->gyration = vec3_zero();
    b->principal_axes = quat_identity();
}

cairn_result body_weigh(const cairn_world *world, const cairn_body_def *def, body *b, rigid *r) {
    cairn_mass_distribution given = def->distribution;
    TRY(check_mass(def->mass, &given));
    make_weightless(b, r);
    if (def->type != CAIRN_BODY_DYNAMIC) return CAIRN_OK;
    const mass_properties total = sum_parts(world, def->colliders);
    const double mass = def->mass > 0 ? def->mass : total.mass;
    TRY(check_range(mass, CAIRN_MIN_MASS, CAIRN_MAX_MASS));

    double moments[3] = {given.inertia.x, given.inertia.y, given.inertia.z};
    b->principal_axes = given.inertia_rotation;
    if (vec3_is_zero(given.inertia)) {
        mass_principal_axes(&total, moments, &b->principal_axes);
        const double least = 1e-12 * (moments[0] + moments[1] + moments[2]);
        for (int i = 0; i < 3; ++i) {
            moments[i] = (moments[i] > least ? moments[i] : least) * (mass / total.mass);
        }
    }
    b->mass = (float)mass;
    b->own_center = given.has_center ? given.center
                                     : (vec3){(float)total.center[0], (float)total.center[1],
                                              (float)total.center[2]};
    r->inverse_mass = (float)(1 / mass);
    r->inverse_moments =
        (vec3){(float)(1 / moments[0]), (float)(1 / moments[1]), (float)(1 / moments[2])};
    r->gyration = (vec3){gyration_about(moments[0], moments[1], moments[2]),
                         gyration_about(moments[1], moments[2], moments[0]),
                         gyration_about(moments[2], moments[0], moments[1])};
    return CAIRN_OK;
}

void body_scale_mass(body *b, rigid *r, float mass) {
    r->inverse_moments = vec3_scale(r->inverse_moments, b->mass / mass);
    r->inverse_mass = 1 / mass;
    b->mass = mass;
}
