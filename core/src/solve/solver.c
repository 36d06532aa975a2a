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
    for (int i = 0; i < WORKSPACES; ++i) ARRAY_RELEASE(allocator, &s->workspaces[i]);
    for (uint32_t i = 0; i < s->pages.count; ++i) memory_release(allocator, s->pages.items[i]);
    ARRAY_RELEASE(allocator, &s->pages);
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static bool reserve_workspace(workspace *w, size_t wides, size_t hoped,
                              const cairn_allocator *allocator) {
    if (wides <= w->capacity) return true;
    ARRAY_RELEASE(allocator, w); // First, so that its place can be used again.
    return ARRAY_RESERVE(allocator, w, larger(wides, hoped) / 16 * 17 + 16);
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
    workspace *w = &s->workspaces[ROW_WORKSPACE];
    return reserve_workspace(w, bytes / sizeof(wide) + 1, 0, allocator) ? w->items : NULL;
}

typedef struct {
    size_t wides[WORKSPACES], pages;
    size_t hoped[WORKSPACES]; ///< What to grow to, if it must grow.
} needs;

static void raise_needs(needs *most, const solver *s, const problem *p, const group_plan *own) {
    group g;
    workspace_layout layouts[WORKSPACES] = {0};
    group_open(&g, p, &s->plan, own, layouts);
    for (int k = 0; k < WORKSPACES; ++k) most->wides[k] = larger(most->wides[k], layouts[k].used);
    const size_t end = contact_place(g.contact_count, own->patch_count);
    if (own->is_large) { // It may come to hold every awake body. See links_to_expect().
        const uint64_t links = links_to_expect(p->link_count, p->awake_count);
        const uint64_t rows = p->awake_count + links / (LANES * TASK_BATCHES);
        const uint64_t impulses = layouts[LINK_WORKSPACE].used - 2 * (size_t)g.row_count;
        most->hoped[LINK_WORKSPACE] = (size_t)(2 * rows + impulses * links / own->link_count);
        most->hoped[ROW_WORKSPACE] = (size_t)(layouts[ROW_WORKSPACE].used * rows / g.row_count);
    }
    most->pages = larger(most->pages, end / PAGE_WIDES + 1);
}

bool solver_plan(solver *s, const problem *p, const jobs *workers,
                 const cairn_allocator *allocator) {
    // Planning needs the most of its memory only while nothing else does.
    void *lent = solver_lend(s, plan_scratch_size(p), allocator);
    if (!lent || !plan_step(&s->plan, p, lent, allocator)) return false;
    needs small = {0}, large = {0};
    for (uint32_t i = 0; i < s->plan.groups.count; ++i) {
        const group_plan *own = &s->plan.groups.items[i];
        raise_needs(own->is_large ? &large : &small, s, p, own);
    }
    const uint32_t count = jobs_worker_count(workers);
    for (int k = 0; k < WORKSPACES; ++k) {
        s->workspace_strides[k] = small.wides[k];
        const size_t wides = larger(count * small.wides[k], large.wides[k]);
        if (!reserve_workspace(&s->workspaces[k], wides, large.hoped[k], allocator)) return false;
    }
    s->page_stride = small.pages;
    return reserve_pages(s, larger(count * small.pages, large.pages), allocator);
}

static void solve_group(const solving *all, group_plan *own, uint32_t worker, jobs *workers) {
    solver *s = all->solver;
    group g;
    workspace_layout layouts[WORKSPACES] = {0};
    for (int k = 0; k < WORKSPACES; ++k) {
        layouts[k].start = &s->workspaces[k].items[worker * s->workspace_strides[k]];
    }
    group_open(&g, all->problem, &s->plan, own, layouts);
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
