// A run deals its tasks into one stretch a worker. The owner claims from the front of a stretch and
// thieves from the back. The caller waits for claimed tasks only, never for a worker to turn up.
#include "base/jobs.h"

static void run_alone(job_task run, void *context, uint32_t count) {
    for (uint32_t task = 0; task < count; ++task) run(context, task, 0);
}

#if defined(CAIRN_THREADS)

#include "base/jobs_platform.h"

#include <stdalign.h>

/// Two cache lines, since processors fetch them in pairs.
#define APART alignas(128)

/// About 0.1 ms, which spares steps taken back to back from waking the workers each time.
enum { GRACE_SPINS = 1 << 12 };

enum { RESTING, ALERT, DISMISSED };

/// All that a worker needs to start on it is on one line.
typedef struct {
    APART _Atomic uint64_t unclaimed; ///< The first task in the low half, the end in the high.
    job_task run;                     ///< Read only with a claim, which keeps the run from ending.
    void *context;
    jobs *owner;
#if !defined(__wasm__)
    pthread_t thread;
#endif
} stretch;

struct jobs {
    void *block; ///< As allocated, before alignment.
    uint32_t worker_count;
    APART atomic_int state;
    APART atomic_uint finished; ///< Tasks that workers other than the caller have ever done.
    atomic_bool is_abandoned;
    APART uint32_t awaited; ///< What `finished` is when nothing is running. The caller's alone.
    uint32_t thread_count;  ///< Those started here.
    atomic_uint sleeper_count;
    platform_bell bell;
    stretch stretches[];
};

static bool has_tasks(uint64_t unclaimed) { return (uint32_t)unclaimed < unclaimed >> 32; }

/// NONE when the stretch is empty. A word left from an earlier run that equals the present one
/// does no harm, since the word is all that a claim depends on.
static uint32_t claim(stretch *s, bool is_owner) {
    uint64_t seen = atomic_load_explicit(&s->unclaimed, memory_order_relaxed);
    while (has_tasks(seen)) {
        const uint64_t rest = is_owner ? seen + 1 : seen - ((uint64_t)1 << 32);
        if (atomic_compare_exchange_weak_explicit(&s->unclaimed, &seen, rest, memory_order_acquire,
                                                  memory_order_relaxed)) {
            return (uint32_t)(is_owner ? seen : rest >> 32);
        }
    }
    return NONE;
}

static uint32_t drain(stretch *s, bool is_owner, uint32_t worker) {
    uint32_t done = 0;
    for (uint32_t task; (task = claim(s, is_owner)) != NONE; ++done) {
        s->run(s->context, task, worker);
    }
    return done;
}

/// Gives the number of tasks done.
static uint32_t work(jobs *j, uint32_t worker) {
    uint32_t done = 0;
    for (uint32_t i = 0, index = worker; i < j->worker_count; ++i) {
        done += drain(&j->stretches[index], i == 0, worker);
        if (++index == j->worker_count) index = 0;
    }
    return done;
}

/// Either this sees the new state or set_state() sees the sleeper: both sides write, then read.
static void sleep_while_resting(jobs *j) {
    atomic_fetch_add(&j->sleeper_count, 1);
    bell_wait_while(&j->bell, &j->state, RESTING);
    atomic_fetch_sub(&j->sleeper_count, 1);
}

static void set_state(jobs *j, int state) {
    atomic_store(&j->state, state);
    if (state != RESTING && atomic_load(&j->sleeper_count) > 0) bell_ring(&j->bell, &j->state);
}

/// A worker's own stretch may be stolen before it looks, while others still have tasks.
static bool has_any_tasks(jobs *j) {
    for (uint32_t i = 0; i < j->worker_count; ++i) {
        const stretch *s = &j->stretches[i];
        if (has_tasks(atomic_load_explicit(&s->unclaimed, memory_order_relaxed))) return true;
    }
    return false;
}

/// False when the workers are dismissed.
static bool await_tasks(jobs *j) {
    for (uint64_t spins = 0;; ++spins) {
        if (has_any_tasks(j)) return true;
        const int state = atomic_load_explicit(&j->state, memory_order_relaxed);
        if (state == DISMISSED) return false;
        if (state == RESTING && spins >= GRACE_SPINS) {
            sleep_while_resting(j);
            return true;
        }
        platform_spin(spins, true);
    }
}

void jobs_serve(jobs *j, uint32_t worker) {
    while (await_tasks(j)) {
        const uint32_t done = work(j, worker);
        if (done > 0) atomic_fetch_add_explicit(&j->finished, done, memory_order_release);
    }
}

/// Rounds up, so that the caller's stretch is never the shorter.
static uint64_t stretch_start(const jobs *j, uint32_t worker, uint32_t count) {
    return ((uint64_t)count * worker + j->worker_count - 1) / j->worker_count;
}

static void run_together(jobs *j, job_task run, void *context, uint32_t count) {
    uint64_t first = 0;
    for (uint32_t worker = 0; worker < j->worker_count; ++worker) {
        stretch *s = &j->stretches[worker];
        const uint64_t end = stretch_start(j, worker + 1, count);
        s->run = run;
        s->context = context;
        atomic_store_explicit(&s->unclaimed, first | end << 32, memory_order_release);
        first = end;
    }
    j->awaited += count - work(j, 0);
    uint64_t spins = 0;
    while (atomic_load_explicit(&j->finished, memory_order_acquire) != j->awaited) {
        if (atomic_load_explicit(&j->is_abandoned, memory_order_relaxed)) __builtin_trap();
        platform_spin(spins++, false);
    }
}

void jobs_run(jobs *j, job_task run, void *context, uint32_t count) {
    if (!j || count < 2) {
        run_alone(run, context, count);
        return;
    }
    const bool is_resting = atomic_load_explicit(&j->state, memory_order_relaxed) == RESTING;
    if (is_resting) jobs_begin(j);
    run_together(j, run, context, count);
    if (is_resting) jobs_end(j);
}

uint32_t jobs_worker_count(const jobs *j) { return j ? j->worker_count : 1; }

void jobs_begin(jobs *j) {
    if (j) set_state(j, ALERT);
}

void jobs_end(jobs *j) {
    if (j) set_state(j, RESTING);
}

void jobs_dismiss(jobs *j) { set_state(j, DISMISSED); }

void jobs_abandon(jobs *j) { atomic_store(&j->is_abandoned, true); }

#if defined(__wasm__)

static bool start_threads(jobs *j) { return j; }
static void join_threads(jobs *j) { (void)j; }

#else

static void *serve_stretch(void *own) {
    stretch *s = own;
    jobs_serve(s->owner, (uint32_t)(s - s->owner->stretches));
    return NULL;
}

static bool start_threads(jobs *j) {
    for (; j->thread_count + 1 < j->worker_count; ++j->thread_count) {
        stretch *s = &j->stretches[j->thread_count + 1];
        if (pthread_create(&s->thread, NULL, serve_stretch, s) != 0) return false;
    }
    return true;
}

static void join_threads(jobs *j) {
    for (uint32_t i = 1; i <= j->thread_count; ++i) pthread_join(j->stretches[i].thread, NULL);
}

#endif

jobs *jobs_create(uint32_t worker_count, const cairn_allocator *allocator) {
    const size_t bytes = alignof(jobs) + sizeof(jobs) + worker_count * sizeof(stretch);
    char *block = memory_allocate(allocator, 1, bytes);
    if (!block) return NULL;
    jobs *j = (jobs *)(block + -(uintptr_t)block % alignof(jobs));
    *j = (jobs){.block = block, .worker_count = worker_count};
    for (uint32_t i = 0; i < worker_count; ++i) j->stretches[i] = (stretch){.owner = j};
    if (!bell_create(&j->bell)) {
        memory_release(allocator, block);
        return NULL;
    }
    if (start_threads(j)) return j;
    jobs_destroy(j, allocator);
    return NULL;
}

void jobs_destroy(jobs *j, const cairn_allocator *allocator) {
    if (!j) return;
    jobs_dismiss(j);
    join_threads(j);
    bell_destroy(&j->bell);
    memory_release(allocator, j->block);
}

#else

jobs *jobs_create(uint32_t worker_count, const cairn_allocator *allocator) {
    (void)worker_count, (void)allocator;
    return NULL;
}

void jobs_run(jobs *j, job_task run, void *context, uint32_t count) {
    (void)j;
    run_alone(run, context, count);
}

uint32_t jobs_worker_count(const jobs *j) {
    (void)j;
    return 1;
}

void jobs_begin(jobs *j) { (void)j; }
void jobs_end(jobs *j) { (void)j; }
void jobs_destroy(jobs *j, const cairn_allocator *allocator) { (void)j, (void)allocator; }

#endif
