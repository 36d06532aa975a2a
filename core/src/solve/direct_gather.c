#include "solve/axes.h"
#include "solve/direct.h"
#include "solve/direct_axes.h"

/// One lane of a batch.
typedef struct {
    direct_link *link;
    vec3 arms[2];
    const motion_row *motions[2];
    unsigned locks[2];
    int lane;
    float stiffness;
} source;

static source begin_link(group *g, const link_ends *ends, int lane) {
    const uint32_t rows[2] = {ends->rows_a[lane], ends->rows_b[lane]};
    const source s = {&g->direct.links[g->direct.link_count++],
                      {wide3_lane(ends->arm_a, lane), wide3_lane(ends->arm_b, lane)},
                      {&g->state.motions[rows[0]], &g->state.motions[rows[1]]},
                      {group_body(g, rows[0])->locks, group_body(g, rows[1])->locks},
                      lane,
                      g->plan->effort.direct_stiffness};
    s.link->axis = NULL;
    s.link->point_count = s.link->rule_count = 0;
    for (int side = 0; side < 2; ++side) {
        s.link->bodies[side] = group_moves(g, rows[side]) ? rows[side] : NONE;
    }
    return s;
}

/// For an impulse `along` a direction at the anchor, with a `couple`. The sums are in doubles so
/// that the rules of one patch depend on each other exactly.
static direct_rule *add_rule(const source *s, vec3 along, const double couple[3], float bias,
                             void *impulse) {
    direct_rule *rule = &s->link->rules[s->link->rule_count++];
    *rule = (direct_rule){.error = bias,
                          .stiffness = s->stiffness,
                          .impulse = (float *)impulse + s->lane,
                          .holds = true};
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

/// The parts of a pose share their cap. Once it is reached, each keeps the share that it has.
static float cap_of(const group *g, uint32_t index, int role) {
    const axis_row *row = &g->axes[index];
    const float most = row->rules[role].most;
    if (row->measure < MEASURE_POSE_X) return most;
    const axis_impulses *parts = &g->state.axis_impulses[index - (row->measure - MEASURE_POSE_X)];
    const vec3 torque = {parts[0].roles[role], parts[1].roles[role], parts[2].roles[role]};
    return vec3_length(torque) < 0.999f * most ? most
                                               : fabsf(g->state.axis_impulses[index].roles[role]);
}

/// A turn's stiffness is that of a shift at the end of the longer arm.
static void gather_axis(group *g, const joint_batch *j, int lane, uint32_t index) {
    const axis_row *row = &g->axes[index];
    source s = begin_link(g, &j->ends, lane);
    const bool is_linear = measure_is_linear(row->measure);
    const float lever = float_max(vec3_length(s.arms[0]), vec3_length(s.arms[1])) + g->plan->size;
    const vec3 about = is_linear ? vec3_zero() : row_vector(row->about_b);
    s.arms[0] = vec3_add(s.arms[0], wide3_lane(batch_gap(g, j), lane));
    for (unsigned roles = row->roles; roles; roles &= roles - 1) {
        s.lane = first_lane(roles);
        direct_rule *rule =
            add_rule(&s, row_vector(row->along), (double[3]){about.x, about.y, about.z}, 0,
                     &g->state.axis_impulses[index]);
        rule->least = -cap_of(g, index, s.lane);
        s.link->speed = rule->error;
    }
    s.link->axis = row;
    s.link->stiffness = s.stiffness * (is_linear ? 1 : (double)lever * lever);
    direct_check_axis(NULL, s.link, -1);
}

/// A loop of joints can have rules that repeat each other, and rounding would wind those up against
/// each other for ever. So a joint's whole impulse is the stiff damper's, not only its change.
static void gather_joint(group *g, uint32_t batch, int lane) {
    const joint_batch *j = &g->joints[batch];
    EACH_AXIS_ROW(index, j, lane) gather_axis(g, j, lane, index);
    if (!(wide_bits(j->is_pinned) >> lane & 1)) return;
    const source s = begin_link(g, &j->ends, lane);
    wide3 *impulse = &g->state.joint_impulses[batch];
    const vec3 bias =
        vec3_add_scaled(wide3_lane(j->bias, lane), wide3_lane(*impulse, lane), 1 / s.stiffness);
    add_rule(&s, (vec3){1, 0, 0}, NO_COUPLE, bias.x, &impulse->x);
    add_rule(&s, (vec3){0, 1, 0}, NO_COUPLE, bias.y, &impulse->y);
    add_rule(&s, (vec3){0, 0, 1}, NO_COUPLE, bias.z, &impulse->z);
}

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
    for (uint32_t batch = 0; batch < g->joint_count; ++batch) {
        for (int lane = 0; lane < LANES && g->joint_plans[batch].indices[lane] != NONE; ++lane) {
            gather_joint(g, batch, lane);
        }
    }
    for (uint32_t batch = 0; goal && batch < g->contact_count; ++batch) {
        for (int lane = 0; lane < LANES && g->contact_plans[batch].indices[lane] != NONE; ++lane) {
            gather_contact(g, goal, batch, lane);
        }
    }
}
