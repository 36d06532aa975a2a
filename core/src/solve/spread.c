#include "solve/spread.h"

typedef struct {
    group *g;
    stage run;
    const void *given;
    const span *spans; ///< Or NULL, for even cuts of `count`.
    uint32_t count, cut;
} spreading;

static tally run_stretch(const spreading *s, uint32_t begin, uint32_t end) {
    task t = {s->g, begin, end, s->given, {wide_zero(), wide_zero()}};
    if (begin < end) s->run(&t);
    return t.found;
}

static void run_task(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const spreading *s = context;
    s->g->tallies[index] =
        s->spans ? run_stretch(s, s->spans[index].begin, s->spans[index].end)
                 : run_stretch(s, index * s->cut, uint_min((index + 1) * s->cut, s->count));
}

static tally run_tasks(spreading *s, uint32_t count, tally total) {
    jobs_run(count > 1 ? s->g->jobs : NULL, run_task, s, count);
    for (uint32_t i = 0; i < count; ++i) {
        total.sum = wide_add(total.sum, s->g->tallies[i].sum);
        total.most = wide_max(total.most, s->g->tallies[i].most);
    }
    return total;
}

static tally run_evenly(spreading s) {
    if (!s.g->plan->is_large) return run_stretch(&s, 0, s.count);
    return run_tasks(&s, (s.count + s.cut - 1) / s.cut, (tally){wide_zero(), wide_zero()});
}

tally spread_rows(group *g, stage run, const void *given) {
    return run_evenly((spreading){g, run, given, NULL, g->row_count, TASK_ROWS});
}

tally spread_wides(group *g, uint32_t count, stage run, const void *given) {
    return run_evenly((spreading){g, run, given, NULL, count, TASK_WIDES});
}

tally spread_batches(group *g, link_family family, stage run, const void *given) {
    return run_evenly(
        (spreading){g, run, given, NULL, g->plan->families[family].batch_count, TASK_BATCHES});
}

tally spread_colors(group *g, link_family family, bool is_reversed, stage run, const void *given) {
    const family_plan *own = &g->plan->families[family];
    spreading s = {.g = g, .run = run, .given = given};
    if (!g->plan->is_large) return run_stretch(&s, 0, own->batch_count);
    tally total = {wide_zero(), wide_zero()};
    for (uint32_t i = 0; i < own->color_count; ++i) {
        const uint32_t color = own->first_color + (is_reversed ? own->color_count - 1 - i : i);
        const span spans = g->whole->colors.items[color];
        s.spans = &g->whole->spans.items[spans.begin];
        total = run_tasks(&s, spans.end - spans.begin, total);
    }
    return total;
}
