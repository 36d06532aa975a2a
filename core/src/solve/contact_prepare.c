#include "solve/manifold_lanes.h"
#include "solve/spread.h"

#include <string.h>

/// As vec3_perpendicular().
FORCE_INLINE wide3 perpendicular(wide3 n) {
    const wide one = wide_splat(1);
    const wide sign = wide_select(wide_less(n.z, wide_zero()), wide_splat(-1), one);
    const wide a = wide_mul(sign, wide_div(wide_negate(n.x), wide_add(sign, n.z)));
    return (wide3){wide_add_mul(one, n.x, a), wide_mul(n.y, a), wide_negate(wide_mul(sign, n.x))};
}

// A unit impulse along d at the anchor turns a body by I⁻¹ (r × d), and a unit couple about e by
// I⁻¹ e. So between any two ways of moving, whose angular parts are p and q, the body adds
// p . I⁻¹ q to K. Two moves along the same line also add 1/m.
FORCE_INLINE void add_body(contact_batch *c, wide_symmetric *slide, const wide_inertia *body,
                           wide3 arm, bool is_patch) {
    const wide_symmetric *inverse = &body->inverse_inertia;
    const wide3 n = wide3_cross(arm, c->normal), t = wide3_cross(arm, c->tangent);
    const wide3 b = wide3_cross(arm, c->bitangent);
    const wide3 by_n = wide_symmetric_apply(inverse, n), by_t = wide_symmetric_apply(inverse, t);
    const wide3 by_b = wide_symmetric_apply(inverse, b);
#define ADD(entry, p, q) entry = wide_add(entry, wide3_dot(p, q))
    ADD(c->normal_k, n, by_n);
    ADD(c->coupling[0][0], t, by_n);
    ADD(c->coupling[0][1], b, by_n);
    ADD(slide->xx, t, by_t);
    ADD(slide->yy, b, by_b);
    ADD(slide->xy, t, by_b);
    if (!is_patch) return;
    const wide3 twist = wide3_scale(c->normal, c->twist_radius);
    ADD(c->press.xy, c->tangent, by_n);
    ADD(c->press.xz, c->bitangent, by_n);
    ADD(c->coupling[0][2], twist, by_n);
    ADD(c->coupling[1][0], c->tangent, by_t);
    ADD(c->coupling[1][1], c->tangent, by_b);
    ADD(c->coupling[2][0], c->bitangent, by_t);
    ADD(c->coupling[2][1], c->bitangent, by_b);
    ADD(slide->xz, twist, by_t);
    ADD(slide->yz, twist, by_b);
#undef ADD
}

FORCE_INLINE wide_symmetric summed_inertia(const link_ends *ends) {
    const wide_symmetric *a = &ends->a.inverse_inertia, *b = &ends->b.inverse_inertia;
    return (wide_symmetric){wide_add(a->xx, b->xx), wide_add(a->yy, b->yy), wide_add(a->zz, b->zz),
                            wide_add(a->xy, b->xy), wide_add(a->xz, b->xz), wide_add(a->yz, b->yz)};
}

/// The entries between two couples, which do not depend on the arms.
FORCE_INLINE void set_couples(contact_batch *c, wide_symmetric *slide) {
    const wide_symmetric inverse = summed_inertia(&c->ends);
    const wide3 twist = wide3_scale(c->normal, c->twist_radius);
    const wide3 by_t = wide_symmetric_apply(&inverse, c->tangent);
    const wide3 by_b = wide_symmetric_apply(&inverse, c->bitangent);
    c->press.yy = wide3_dot(c->tangent, by_t);
    c->press.zz = wide3_dot(c->bitangent, by_b);
    c->press.yz = wide3_dot(c->tangent, by_b);
    c->press.xy = c->press.xz = wide_zero();
    c->coupling[1][0] = c->coupling[1][1] = c->coupling[2][0] = c->coupling[2][1] = wide_zero();
    c->coupling[0][2] = wide_zero();
    c->coupling[1][2] = wide3_dot(twist, by_t);
    c->coupling[2][2] = wide3_dot(twist, by_b);
    slide->zz = wide3_dot(twist, wide_symmetric_apply(&inverse, twist));
}

/// One over a bound on the greatest eigenvalue (Gershgorin), or zero for a matrix of zeros.
FORCE_INLINE wide safe_step(const wide_symmetric *k) {
    const wide xy = wide_abs(k->xy), xz = wide_abs(k->xz), yz = wide_abs(k->yz);
    const wide most =
        wide_max(wide_max(wide_add(k->xx, wide_add(xy, xz)), wide_add(k->yy, wide_add(xy, yz))),
                 wide_add(k->zz, wide_add(xz, yz)));
    return wide_and(wide_inverse(most), wide_less(wide_zero(), most));
}

// Let row i of B be (1, levers of point i). Pushes of the form B y, which vary linearly over the
// patch, make the pressing impulse G y, where G = Bᵀ B. They change the points' speeds u by
// B K G y, so the y that best cancels u solves (G K G) y = -Bᵀ u.
FORCE_INLINE void prepare_points(contact_batch *c, wide4 gaps) {
    wide present[MAX_PATCH_POINTS];
    unpack(gaps, present, MAX_PATCH_POINTS);
    wide3 g0 = wide3_zero(), g1 = g0, g2 = g0;
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        present[i] = wide_less(present[i], wide_splat(0.5f * NO_GAP));
        const wide3 row = from_point(c, wide_and(wide_splat(1), present[i]), i);
        const wide k = wide3_dot(row, wide_symmetric_apply(&c->press, row));
        c->point_masses[i] = wide_and(wide_inverse(k), present[i]);
        g0 = wide3_add(g0, row);
        g1 = wide3_add_scaled(g1, row, row.y);
        g2 = wide3_add_scaled(g2, row, row.z);
    }
    const wide3 k0 = wide_symmetric_apply(&c->press, g0), k1 = wide_symmetric_apply(&c->press, g1);
    const wide3 k2 = wide_symmetric_apply(&c->press, g2);
    wide_symmetric system = {wide3_dot(g0, k0), wide3_dot(g1, k1), wide3_dot(g2, k2),
                             wide3_dot(g0, k1), wide3_dot(g0, k2), wide3_dot(g1, k2)};
    // Points in a line leave one tilt with nothing but rounding in its row.
    const wide least_tilt = wide_scale(wide_add(system.yy, system.zz), 1e-7f);
    system.yy = wide_add(system.yy, least_tilt);
    system.zz = wide_add(system.zz, least_tilt);
    c->press_mass = wide_symmetric_inverse(&system, 1e-4f);
}

/// Under locks, 1/m differs from axis to axis.
static void lock_masses(const group *g, contact_batch *c, wide_symmetric *slide) {
    const wide3 masses = locked_inverse_mass(&c->ends, g->freedoms);
    const wide3 by_n = wide3_mul(masses, c->normal), by_t = wide3_mul(masses, c->tangent);
    c->normal_k = wide3_dot(c->normal, by_n);
    c->coupling[0][0] = wide3_dot(c->tangent, by_n);
    c->coupling[0][1] = wide3_dot(c->bitangent, by_n);
    slide->xx = wide3_dot(c->tangent, by_t);
    slide->xy = wide3_dot(c->bitangent, by_t);
    slide->yy = wide3_dot(c->bitangent, wide3_mul(masses, c->bitangent));
}

static void prepare_extras(const group *g, uint32_t batch, contact_batch *c) {
    const four_manifolds manifolds = manifolds_of(g, batch);
    const wide_symmetric turning = summed_inertia(&c->ends);
    const wide lever = LOAD_LINE(manifolds, friction_force).w;
    const wide4 belt = LOAD_LINE(manifolds, belt);
    g->extras[batch] = (contact_extras){lever, safe_step(&turning), {belt.x, belt.y}};
    c->resists_rolling = wide_any(wide_less(wide_zero(), lever));
    for (int lane = 0; lane < LANES; ++lane) c->has_belt |= manifolds.lanes[lane]->has_belt;
}

FORCE_INLINE void prepare_batch(group *g, uint32_t batch, const wide3 *arms, bool is_patch) {
    contact_batch *c = group_contact(g, batch);
    const batch_plan *planned = &g->contact_plans[batch];
    const four_manifolds manifolds = manifolds_of(g, batch);
    c->first_point = planned->first_point;
    c->is_patch = is_patch;
    memcpy(c->ends.rows_a, planned->rows_a, sizeof c->ends.rows_a);
    memcpy(c->ends.rows_b, planned->rows_b, sizeof c->ends.rows_b);
    c->ends.a = gather_inertia(g->inertias, planned->rows_a);
    c->ends.b = gather_inertia(g->inertias, planned->rows_b);

    const wide4 normal = LOAD_LINE(manifolds, normal), arm_a = LOAD_LINE(manifolds, arm_a);
    c->normal = wide3_of(normal);
    c->tangent = perpendicular(c->normal);
    c->bitangent = wide3_cross(c->normal, c->tangent);
    c->friction = normal.w;
    c->ends.arm_a = arms ? arms[0] : wide3_of(arm_a);
    c->ends.arm_b = arms ? arms[1] : wide3_of(LOAD_LINE(manifolds, arm_b));

    const wide zero = wide_zero(),
               inverse_mass = wide_add(c->ends.a.inverse_mass, c->ends.b.inverse_mass);
    wide_symmetric slide = {inverse_mass, inverse_mass, zero, zero, zero, zero};
    c->normal_k = inverse_mass;
    c->coupling[0][0] = c->coupling[0][1] = zero;
    if (g->freedoms) lock_masses(g, c, &slide);
    if (is_patch) {
        c->twist_radius = arm_a.w;
        set_couples(c, &slide);
    }
    add_body(c, &slide, &c->ends.a, c->ends.arm_a, is_patch);
    add_body(c, &slide, &c->ends.b, c->ends.arm_b, is_patch);
    const wide_symmetric slide_mass = wide_symmetric_inverse(&slide, 1e-5f);
    c->slide_xx = slide_mass.xx;
    c->slide_yy = slide_mass.yy;
    c->slide_xy = slide_mass.xy;
    c->slide_step = safe_step(&slide);
    if (is_patch) {
        c->slide_zz = slide_mass.zz;
        c->slide_xz = slide_mass.xz;
        c->slide_yz = slide_mass.yz;
        c->press.xx = c->normal_k;
        unpack(LOAD_LINE(manifolds, levers[0]), c->levers[0], MAX_PATCH_POINTS);
        unpack(LOAD_LINE(manifolds, levers[1]), c->levers[1], MAX_PATCH_POINTS);
        prepare_points(c, LOAD_LINE(manifolds, gaps));
    } else {
        c->normal_mass = wide_and(wide_inverse(c->normal_k), wide_less(zero, c->normal_k));
    }

    c->resists_rolling = c->has_belt = false;
    if (g->extras) prepare_extras(g, batch, c);
}

static void prepare_batches(task *t) {
    const bool has_drifted = *(const bool *)t->given;
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        wide3 followed[2];
        if (has_drifted) contacts_followed_arms(t->g, batch, followed);
        if (t->g->contact_plans[batch].kind == LINK_PATCH) {
            prepare_batch(t->g, batch, has_drifted ? followed : NULL, true);
        } else {
            prepare_batch(t->g, batch, has_drifted ? followed : NULL, false);
        }
    }
}

void contacts_prepare(group *g, bool has_drifted) {
    spread_batches(g, CONTACTS, prepare_batches, &has_drifted);
}
