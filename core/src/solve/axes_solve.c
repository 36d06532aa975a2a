// A pass over the rows of a batch of joints.
#include "solve/axes.h"

/// One joint during its turn.
typedef struct {
    motion_row motions[2];
    wide reactions[REACTIONS / LANES];
    float changes[MAX_JOINT_AXES]; ///< Of each row's impulses, summed.
} turn;

FORCE_INLINE void push(turn *t, const axis_row *row, uint32_t place, float change) {
    const wide impulse = wide_splat(change);
    t->changes[place] += change;
    for (int i = 0; i < 2; ++i) {
        motion_row *v = &t->motions[i];
        v->linear = wide_add_mul(v->linear, row->responses[i].linear, impulse);
        v->angular = wide_add_mul(v->angular, row->responses[i].angular, impulse);
        t->reactions[i] = wide_add_mul(t->reactions[i], row->reactions[i], impulse);
    }
}

FORCE_INLINE void solve_row(turn *t, const axis_row *row, uint32_t place, float impulses[ROLES]) {
    const float speed = axis_speed(row, &t->motions[0], &t->motions[1]);
    float change = 0;
    for (unsigned roles = row->roles; roles; roles &= roles - 1) {
        const int role = first_lane(roles);
        const axis_rule *rule = &row->rules[role];
        const float free_speed = speed + row->inverse_mass * (change - impulses[role]);
        const float next = float_clamp(rule_impulse(rule, free_speed), -rule->most, rule->most);
        change += next - impulses[role];
        impulses[role] = next;
    }
    if (change != 0) push(t, row, place, change);
}

void invert_couplings(const axis_row rows[3], vec3 softness, double3 out[3]) {
    double3 k[3];
    for (int i = 0; i < 3; ++i) k[i] = double3_from(rows[i].couplings);
    k[0].x += softness.x;
    k[1].y += softness.y;
    k[2].z += softness.z;
    for (int i = 0; i < 3; ++i) out[i] = double3_cross(k[(i + 1) % 3], k[(i + 2) % 3]);
    const double scale = 1 / double3_dot(k[0], out[0]);
    for (int i = 0; i < 3; ++i) out[i] = double3_scale(out[i], scale);
}

/// A limb turns far more easily about its length than across it, so a pose's parts would undo each
/// other if they were solved in turn. They share one cap, on the length of their torque.
static void solve_pose(turn *t, const axis_row rows[3], uint32_t place, axis_impulses impulses[3]) {
    for (unsigned roles = rows->roles; roles; roles &= roles - 1) {
        const int role = first_lane(roles);
        const vec3 old = {impulses[0].roles[role], impulses[1].roles[role],
                          impulses[2].roles[role]};
        const axis_rule *rules[3] = {&rows[0].rules[role], &rows[1].rules[role],
                                     &rows[2].rules[role]};
        if (rules[0]->gain + rules[1]->gain + rules[2]->gain == 0) continue;
        double errors[3], next[3];
        for (int i = 0; i < 3; ++i) {
            errors[i] = rules[i]->slowest - axis_speed(&rows[i], &t->motions[0], &t->motions[1]) -
                        (double)rules[i]->softness * impulses[i].roles[role];
        }
        double3 m[3];
        invert_couplings(rows, (vec3){rules[0]->softness, rules[1]->softness, rules[2]->softness},
                         m);
        for (int i = 0; i < 3; ++i) {
            next[i] =
                vec3_at(old, i) + double3_dot(m[i], (double3){errors[0], errors[1], errors[2]});
        }
        const double length = sqrt(next[0] * next[0] + next[1] * next[1] + next[2] * next[2]);
        const double share = length > rules[0]->most ? rules[0]->most / length : 1;
        for (uint32_t i = 0; i < 3; ++i) {
            impulses[i].roles[role] = (float)(share * next[i]);
            push(t, &rows[i], place + i, impulses[i].roles[role] - vec3_at(old, (int)i));
        }
    }
}

static float solve_lane(const group *g, uint32_t batch, int lane) {
    const joint_batch *j = &g->joints[batch];
    const uint32_t first = j->first_rows[lane], count = j->first_rows[lane + 1] - first;
    if (count == 0) return 0;
    const axis_row *rows = &g->axes[first];
    axis_impulses *impulses = &g->state.axis_impulses[first];
    motion_row *a = &g->state.motions[j->ends.rows_a[lane]];
    motion_row *b = &g->state.motions[j->ends.rows_b[lane]];
    turn t = {.motions = {*a, *b}};
    for (uint32_t i = 0; i < count; ++i) {
        if (rows[i].measure < MEASURE_POSE_X) solve_row(&t, &rows[i], i, impulses[i].roles);
        if (rows[i].measure == MEASURE_POSE_X) solve_pose(&t, &rows[i], i, &impulses[i]);
    }
    *a = t.motions[0];
    *b = t.motions[1];

    float reactions[REACTIONS], work = 0;
    wide_store(reactions, t.reactions[0]);
    wide_store(reactions + LANES, t.reactions[1]);
    const uint32_t pins = wide_bits(j->is_pinned) >> lane & 1 ? 3 : 0;
    float *pin = (float *)&g->state.joint_impulses[batch] + lane;
    for (size_t i = 0; i < pins; ++i) pin[LANES * i] += reactions[i];
    for (uint32_t i = 0; i < count; ++i) {
        if (pins + i < REACTIONS) impulses[i].roles[ROLE_LIMIT] += reactions[pins + i];
        work += t.changes[i] * t.changes[i] * rows[i].inverse_mass;
    }
    return work;
}

wide axes_solve(const group *g, uint32_t batch) {
    float works[LANES];
    for (int lane = 0; lane < LANES; ++lane) works[lane] = solve_lane(g, batch, lane);
    return wide_load(works);
}
