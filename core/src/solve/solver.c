#include "solve/solver.h"

#include "solve/advance.h"

/// Fewer bodies and links than this are solved sooner than a second worker could be told.
enum { SHARED_WORK = 256 };

typedef struct {
    solver *solver;
    const problem *problem;
} solving;

void solver_destroy(solver *s, const cairn_allocator *allocator) {
    plan_destroy(&s->plan, allocator);
    ARRAY_RELEASE(allocator, &s->workspace);
}

bool solver_plan(solver *s, const problem *p, const jobs *workers,
                 const cairn_allocator *allocator) {
    if (!plan_step(&s->plan, p, allocator)) return false;
    size_t largest = 0;
    s->worker_stride = 0;
    for (uint32_t i = 0; i < s->plan.groups.count; ++i) {
        const group_plan *own = &s->plan.groups.items[i];
        group g;
        const size_t size = group_open(&g, p, &s->plan, own, NULL);
        size_t *most = own->is_large ? &largest : &s->worker_stride;
        if (size > *most) *most = size;
    }
    const size_t shared = s->worker_stride * jobs_worker_count(workers);
    const size_t needed = largest > shared ? largest : shared;
    if (needed <= s->workspace.capacity) return true;
    ARRAY_RELEASE(allocator, &s->workspace); // First, so that its place can be used again.
    return ARRAY_RESERVE(allocator, &s->workspace, needed + needed / 16);
}

static void solve_group(const solving *all, group_plan *own, size_t start, jobs *workers) {
    group g;
    group_open(&g, all->problem, &all->solver->plan, own, &all->solver->workspace.items[start]);
    g.jobs = workers;
    group_advance(&g);
    own->substeps_taken = g.substeps;
    own->passes_taken = g.most_passes;
}

static void solve_small_group(void *context, uint32_t index, uint32_t worker) {
    const solving *all = context;
    group_plan *own = &all->solver->plan.groups.items[index];
    if (!own->is_large) solve_group(all, own, worker * all->solver->worker_stride, NULL);
}

void solver_solve(solver *s, const problem *p, jobs *workers) {
    solving all = {s, p};
    const bool is_shared = p->awake_count + p->link_count >= SHARED_WORK;
    jobs_run(is_shared ? workers : NULL, solve_small_group, &all, s->plan.groups.count);
    s->most_substeps = s->most_passes = 0;
    for (uint32_t i = 0; i < s->plan.groups.count; ++i) {
        group_plan *own = &s->plan.groups.items[i];
        if (own->is_large) solve_group(&all, own, 0, workers);
        s->most_substeps = uint_max(s->most_substeps, own->substeps_taken);
        s->most_passes = uint_max(s->most_passes, own->passes_taken);
    }
}
