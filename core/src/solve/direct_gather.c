#include "solve/direct.h"

/// One lane of a batch.
typedef struct {
    direct_link *link;
    vec3 arms[2];
    const motion_row *motions[2];
    unsigned locks[2];
    int lane;
} source;

static source begin_link(group *g, const link_ends *ends, int lane) {
    const uint32_t rows[2] = {ends->rows_a[lane], ends->rows_b[lane]};
    const source s = {&g->direct.links[g->direct.link_count++],
                      {wide3_lane(ends->arm_a, lane), wide3_lane(ends->arm_b, lane)},
                      {&g->state.motions[rows[0]], &g->state.motions[rows[1]]},
                      {group_body(g, rows[0])->locks, group_body(g, rows[1])->locks},
                      lane};
    s.link->point_count = s.link->rule_count = 0;
    for (int side = 0; side < 2; ++side) {
        s.link->bodies[side] = group_moves(g, rows[side]) ? rows[side] : NONE;
    }
    return s;
}

/// For an impulse `along` a direction at the anchor, with a `couple`. The sums are in doubles so
/// that the rules of one patch depend on each other exactly.
static direct_rule *add_rule(const source *s, vec3 along, const double couple[3], float bias,
                             wide *impulse) {
    direct_rule *rule = &s->link->rules[s->link->rule_count++];
    *rule = (direct_rule){.error = bias, .impulse = (float *)impulse + s->lane, .holds = true};
    rule->total = *rule->impulse;
    for (int side = 0; side < 2; ++side) {
        const vec3 moment = vec3_cross(s->arms[side], along);
        const double sign = side == 0 ? -1 : 1;
        double *jacobian = rule->jacobians[side];
        for (int i = 0; i < 3; ++i) {
            jacobian[i] = sign * vec3_at(along, i);
            jacobian[3 + i] = sign * (vec3_at(moment, i) + couple[i]);
            rule->error += jacobian[i] * wide_lane(s->motions[side]->linear, i) +
                           jacobian[3 + i] * wide_lane(s->motions[side]->angular, i);
        }
        for (int i = 0; s->locks[side] && i < FREEDOMS; ++i)
            jacobian[i] *= !(s->locks[side] >> i & 1);
    }
    return rule;
}

static const double NO_COUPLE[3] = {0, 0, 0};

/// As idle_share(), but exact: the system's stiffness would magnify a float's rounding.
static void find_idle_pressure(const manifold *m, double idle[MAX_PATCH_POINTS]) {
    const float *x = m->levers[0], *y = m->levers[1];
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        const int p = (i + 1) % 4, q = (i + 2) % 4, r = (i + 3) % 4;
        const double px = x[p], py = y[p];
        const double area = (x[q] - px) * (y[r] - py) - (x[r] - px) * (y[q] - py);
        idle[i] = i % 2 ? -area : area;
    }
}

static void gather_contact(group *g, const contact_goal *goal, uint32_t batch, int lane) {
    const contact_batch *c = group_contact(g, batch);
    const manifold *m = contact_manifold(g, batch, lane);
    const source s = begin_link(g, &c->ends, lane);
    const vec3 tangent = wide3_lane(c->tangent, lane), bitangent = wide3_lane(c->bitangent, lane);
    s.link->point_count = m->count;
    s.link->friction = m->friction;
    find_idle_pressure(m, s.link->idle);
    for (uint32_t i = 0; i < m->count; ++i) {
        double couple[3];
        for (int k = 0; k < 3; ++k) {
            couple[k] = (double)m->levers[0][i] * vec3_at(tangent, k) +
                        (double)m->levers[1][i] * vec3_at(bitangent, k);
        }
        const uint32_t point = c->first_point + i;
        const float bias = wide_lane(contact_bias(g->gaps[point], goal), lane);
        direct_rule *rule = add_rule(&s, m->normal, couple, bias, &g->state.point_impulses[point]);
        rule->least = goal->least ? wide_lane(goal->least[point], lane) : 0;
        rule->holds = rule->total > rule->least || rule->error <= 0;
    }
    if (!goal->has_friction || m->friction == 0) return;
    wide3 *friction = &g->state.friction_impulses[batch];
    add_rule(&s, tangent, NO_COUPLE, m->belt[0], &friction->x);
    add_rule(&s, bitangent, NO_COUPLE, m->belt[1], &friction->y);
    const vec3 twist = vec3_scale(m->normal, m->twist_radius);
    if (m->twist_radius > 0) {
        add_rule(&s, vec3_zero(), (double[3]){twist.x, twist.y, twist.z}, 0, &friction->z);
    }
    bool touches = false;
    for (uint32_t i = 0; i < m->count; ++i) touches |= s.link->rules[i].holds;
    for (uint32_t i = m->count; i < s.link->rule_count; ++i) s.link->rules[i].holds = touches;
}

void direct_gather(group *g, const contact_goal *goal) {
    g->direct.link_count = 0;
    for (uint32_t batch = 0; batch < g->contact_count; ++batch) {
        for (int lane = 0; lane < LANES && g->contact_plans[batch].indices[lane] != NONE; ++lane) {
            gather_contact(g, goal, batch, lane);
        }
    }
}
