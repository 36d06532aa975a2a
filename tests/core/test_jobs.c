// The job system. Tasks write plain memory, so ThreadSanitizer sees any lapse in ordering.
#include "base/jobs.h"
#include "testing.h"

#include <sched.h>
#include <stdatomic.h>

enum { MOST_TASKS = 97, MOST_WORKERS = 5 };

typedef struct {
    uint32_t input;
    uint32_t sums[MOST_TASKS];
    uint32_t done_by[MOST_WORKERS];
} tally;

static void add_input(void *context, uint32_t task, uint32_t worker) {
    tally *t = context;
    t->sums[task] += t->input;
    ++t->done_by[worker];
}

static void check_run(jobs *j, uint32_t count, uint32_t input) {
    tally t = {.input = input};
    jobs_run(j, add_input, &t, count);
    for (uint32_t i = 0; i < MOST_TASKS; ++i) assert_int_equal(t.sums[i], i < count ? input : 0);
    uint32_t done = 0;
    for (uint32_t i = 0; i < jobs_worker_count(j); ++i) done += t.done_by[i];
    assert_int_equal(done, count);
}

TEST(each_task_runs_once) {
    for (uint32_t workers = 1; workers <= MOST_WORKERS; ++workers) {
        jobs *j = workers > 1 ? jobs_create(workers, &HEAP) : NULL;
        assert_int_equal(jobs_worker_count(j), workers);
        for (uint32_t round = 0; round < 40; ++round) {
            if (round % 4 > 0) jobs_begin(j);
            for (uint32_t count = 0; count <= MOST_TASKS; ++count) check_run(j, count, round + 1);
            jobs_end(j);
        }
        jobs_destroy(j, &HEAP);
    }
}

typedef struct {
    atomic_uint arrived;
    uint32_t worker_of[MOST_WORKERS];
} meeting;

static void meet(void *context, uint32_t task, uint32_t worker) {
    meeting *m = context;
    m->worker_of[task] = worker;
    atomic_fetch_add(&m->arrived, 1);
    while (atomic_load(&m->arrived) < MOST_WORKERS) sched_yield();
}

/// No task ends until all have begun, so a worker that slept through its call would hang this.
TEST(every_worker_wakes) {
    jobs *j = jobs_create(MOST_WORKERS, &HEAP);
    for (int round = 0; round < 30; ++round) {
        meeting m = {0};
        jobs_run(j, meet, &m, MOST_WORKERS);
        uint32_t seen = 0;
        for (uint32_t i = 0; i < MOST_WORKERS; ++i) seen |= 1u << m.worker_of[i];
        assert_int_equal(seen, (1u << MOST_WORKERS) - 1);
        for (int i = 0; i < 500 * round; ++i) sched_yield(); // Up to well past their grace.
    }
    jobs_destroy(j, &HEAP);
}

static void hold_first_task(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    atomic_uint *done = context;
    while (task == 0 && atomic_load(done) < MOST_TASKS - 1) sched_yield();
    atomic_fetch_add(done, 1);
}

TEST(tasks_behind_a_slow_one_are_stolen) {
    jobs *j = jobs_create(2, &HEAP);
    atomic_uint done = 0;
    jobs_run(j, hold_first_task, &done, MOST_TASKS);
    assert_int_equal(atomic_load(&done), MOST_TASKS);
    jobs_destroy(j, &HEAP);
}

TEST(workers_end_whether_alert_or_just_started) {
    for (int round = 0; round < 20; ++round) {
        jobs *j = jobs_create(3, &HEAP);
        assert_non_null(j);
        if (round % 2 > 0) jobs_begin(j);
        jobs_destroy(j, &HEAP);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once),
        cmocka_unit_test(every_worker_wakes),
        cmocka_unit_test(tasks_behind_a_slow_one_are_stolen),
        cmocka_unit_test(workers_end_whether_alert_or_just_started),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
