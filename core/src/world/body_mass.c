#include "world/body_mass.h"

#include "world/check.h"

/// (Iy - Iz) / Ix, or exactly zero when only rounding tells the two apart.
static float gyration_about(double own, double next, double last) {
    const double share = (next - last) / own;
    return fabs(share) < 1e-6 ? 0 : float_clamp((float)share, -1, 1);
}

cairn_result body_weigh(const cairn_world *world, const cairn_body_def *def, body *b, rigid *r) {
    mass_properties total = {0};
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        const cairn_collider_def *c = &def->colliders[i];
        const mass_properties part = shape_mass(&world->shapes.items[c->shape.index].shape);
        quat rotation = c->rotation;
        check_rotation(&rotation);
        mass_add(&total, &part, c->density, c->position, rotation);
    }
    const double mass = def->mass > 0 ? def->mass : total.mass;
    TRY(check_range(mass, CAIRN_MIN_MASS, CAIRN_MAX_MASS));

    double moments[3];
    mass_principal_axes(&total, moments, &b->principal_axes);
    const double least = 1e-12 * (moments[0] + moments[1] + moments[2]);
    for (int i = 0; i < 3; ++i) {
        moments[i] = (moments[i] > least ? moments[i] : least) * (mass / total.mass);
    }
    b->mass = (float)mass;
    b->own_center = (vec3){(float)total.center[0], (float)total.center[1], (float)total.center[2]};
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
