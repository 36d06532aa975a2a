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
    for (uint32_t i = 0; i < s->pages.count; ++i) memory_release(allocator, s->pages.items[i]);
    ARRAY_RELEASE(allocator, &s->pages);
}

static bool reserve_workspace(solver *s, size_t wides, const cairn_allocator *allocator) {
    if (wides <= s->workspace.capacity) return true;
    ARRAY_RELEASE(allocator, &s->workspace); // First, so that its place can be used again.
    return ARRAY_RESERVE(allocator, &s->workspace, wides + wides / 16);
}

static bool reserve_pages(solver *s, size_t count, const cairn_allocator *allocator) {
    if (!ARRAY_RESERVE(allocator, &s->pages, count)) return false;
    while (s->pages.count < count) {
        wide *page = memory_allocate(allocator, PAGE_WIDES + PATCH_BATCH_WIDES, sizeof(wide));
        if (!page) return false;
        s->pages.items[s->pages.count++] = page;
    }
    return true;
}

void *solver_lend(solver *s, size_t bytes, const cairn_allocator *allocator) {
    return reserve_workspace(s, bytes / sizeof(wide) + 1, allocator) ? s->workspace.items : NULL;
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

bool solver_plan(solver *s, const problem *p, const jobs *workers,
                 const cairn_allocator *allocator) {
    if (!plan_step(&s->plan, p, allocator)) return false;
    size_t wides[2] = {0, 0}, pages[2] = {1, 1}; // The most for a small group, and for a large one.
    for (uint32_t i = 0; i < s->plan.groups.count; ++i) {
        const group_plan *own = &s->plan.groups.items[i];
        group g;
        wides[own->is_large] = larger(wides[own->is_large], group_open(&g, p, &s->plan, own, NULL));
        const size_t end = contact_place(g.contact_count, own->patch_count);
        pages[own->is_large] = larger(pages[own->is_large], end / PAGE_WIDES + 1);
    }
    s->workspace_stride = wides[0];
    s->page_stride = pages[0];
    const uint32_t count = jobs_worker_count(workers);
    return reserve_workspace(s, larger(count * wides[0], wides[1]), allocator) &&
           reserve_pages(s, larger(count * pages[0], pages[1]), allocator);
}

static void solve_group(const solving *all, group_plan *own, uint32_t worker, jobs *workers) {
    solver *s = all->solver;
    group g;
    group_open(&g, all->problem, &s->plan, own, &s->workspace.items[worker * s->workspace_stride]);
    g.pages = &s->pages.items[worker * s->page_stride];
    g.jobs = workers;
    group_advance(&g);
    own->substeps_taken = g.substeps;
    own->passes_taken = g.most_passes;
}

static void solve_small_group(void *context, uint32_t index, uint32_t worker) {
    const solving *all = context;
    group_plan *own = &all->solver->plan.groups.items[index];
    if (!own->is_large) solve_group(all, own, worker, NULL);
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
