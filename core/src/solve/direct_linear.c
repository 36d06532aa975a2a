#include "solve/direct_linear.h"

#include "solve/body_doubles.h"

#include <string.h>

// Each rule that holds is a very stiff damper: it adds the impulse -W (e + J Δv), where e is its
// error. With M Δv = Σ Jᵀ Δp that gives (M + W Σ JᵀJ) Δv = -W Σ Jᵀ e. The matrix has an entry only
// where two bodies share a link, and stays definite however many rules say the same thing.

/// Lays the matrix out, and returns it cleared. A body's rows reach back to its earliest neighbour.
static envelope clear_matrix(const group *g) {
    const direct_system *system = &g->direct;
    const uint32_t size = FREEDOMS * g->plan->body_count;
    envelope_row *rows = system->rows;
    for (uint32_t i = 0; i < size; ++i) rows[i].first = i - i % FREEDOMS;
    for (uint32_t i = 0; i < system->link_count; ++i) {
        const uint32_t *bodies = system->links[i].bodies, later = uint_max(bodies[0], bodies[1]);
        if (later == NONE) continue;
        envelope_row *row = &rows[(size_t)FREEDOMS * later];
        row->first = uint_min(row->first, FREEDOMS * uint_min(bodies[0], bodies[1]));
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; ++i) {
        rows[i] = (envelope_row){rows[i - i % FREEDOMS].first, count};
        count += i - rows[i].first + 1;
    }
    memset(system->values, 0, count * sizeof(double));
    memset(system->changes, 0, size * sizeof(double));
    return (envelope){size, rows, system->values};
}

static void add_mass(const envelope *matrix, uint32_t body, const inertia_row *inverse) {
    const block6 mass = mass_block(inverse);
    for (uint32_t i = 0; i < FREEDOMS; ++i) {
        memcpy(envelope_at(matrix, FREEDOMS * body + i, FREEDOMS * body), mass.at[i],
               (i + 1) * sizeof(double));
    }
}

/// The block of W Σ JᵀJ between two sides of a link.
static void add_block(const envelope *matrix, const direct_link *link, int row_side,
                      int column_side, double stiffness) {
    double block[FREEDOMS][FREEDOMS] = {{0}};
    for (uint32_t r = 0; r < link->rule_count; ++r) {
        const direct_rule *rule = &link->rules[r];
        if (!rule->holds) continue;
        for (int i = 0; i < FREEDOMS; ++i) {
            for (int j = 0; j < FREEDOMS; ++j) {
                block[i][j] += rule->jacobians[row_side][i] * rule->jacobians[column_side][j];
            }
        }
    }
    for (uint32_t i = 0; i < FREEDOMS; ++i) {
        double *row = envelope_at(matrix, FREEDOMS * link->bodies[row_side] + i,
                                  FREEDOMS * link->bodies[column_side]);
        const uint32_t count = row_side == column_side ? i + 1 : FREEDOMS;
        for (uint32_t j = 0; j < count; ++j) row[j] += stiffness * block[i][j];
    }
}

/// Four points that hold cannot all be obeyed unless their errors lie in a plane. This gives each
/// rule its error with the part that does not, which is only ever rounding, left out.
static void find_plane_errors(const direct_link *link, double errors[MAX_LINK_RULES]) {
    double along = 0, length = 0;
    bool all_hold = link->point_count == MAX_PATCH_POINTS;
    for (uint32_t r = 0; r < link->rule_count; ++r) errors[r] = link->rules[r].error;
    for (int i = 0; all_hold && i < MAX_PATCH_POINTS; ++i) {
        all_hold = link->rules[i].holds;
        along += link->idle[i] * errors[i];
        length += link->idle[i] * link->idle[i];
    }
    for (int i = 0; all_hold && length > 0 && i < MAX_PATCH_POINTS; ++i) {
        errors[i] -= link->idle[i] * along / length;
    }
}

static void add_link(const envelope *matrix, double *pushes, const direct_link *link,
                     double stiffness) {
    for (int side = 0; side < 2; ++side) {
        if (link->bodies[side] == NONE) continue;
        add_block(matrix, link, side, side, stiffness);
        if (link->bodies[1 - side] < link->bodies[side]) {
            add_block(matrix, link, side, 1 - side, stiffness);
        }
        double *push = &pushes[(size_t)FREEDOMS * link->bodies[side]];
        for (uint32_t r = 0; r < link->rule_count; ++r) {
            const direct_rule *rule = &link->rules[r];
            const double impulse =
                rule->holds ? -stiffness * rule->error : rule->total - *rule->impulse;
            for (int i = 0; i < FREEDOMS; ++i) push[i] += rule->jacobians[side][i] * impulse;
        }
    }
}

double direct_error_after(const direct_system *system, const direct_link *link,
                          const direct_rule *rule) {
    double error = rule->error;
    for (int side = 0; side < 2; ++side) {
        if (link->bodies[side] == NONE) continue;
        const double *change = &system->changes[(size_t)FREEDOMS * link->bodies[side]];
        for (int i = 0; i < FREEDOMS; ++i) error += rule->jacobians[side][i] * change[i];
    }
    return error;
}

static void find_totals(const direct_system *system, direct_link *link, double stiffness) {
    double errors[MAX_LINK_RULES] = {0};
    find_plane_errors(link, errors);
    for (uint32_t r = 0; r < link->rule_count; ++r) {
        direct_rule *rule = &link->rules[r];
        if (!rule->holds) continue;
        const double left = direct_error_after(system, link, rule) - rule->error + errors[r];
        rule->total = *rule->impulse - stiffness * left;
    }
}

bool direct_solve_linear(group *g) {
    const direct_system *system = &g->direct;
    const double stiffness = g->plan->effort.direct_stiffness;
    const envelope matrix = clear_matrix(g);
    for (uint32_t i = 0; i < g->plan->body_count; ++i) add_mass(&matrix, i, &g->inertias[i]);
    for (uint32_t i = 0; i < system->link_count; ++i) {
        add_link(&matrix, system->changes, &system->links[i], stiffness);
    }
    if (!envelope_factor(&matrix)) return false;
    envelope_solve(&matrix, system->changes);
    for (uint32_t i = 0; i < system->link_count; ++i) {
        find_totals(system, &system->links[i], stiffness);
    }
    return true;
}
