// Work shared among threads. A NULL `jobs` is one thread, the caller's.
#pragma once

#include "base/memory.h"

typedef struct jobs jobs;

/// `worker` is below jobs_worker_count(), and no two tasks run on one worker at once.
typedef void (*job_task)(void *context, uint32_t task, uint32_t worker);

/// For 2 or more workers, the caller among them. NULL when there is no memory, a thread cannot be
/// started, or the build has no threads. WebAssembly starts none itself: see jobs_serve().
jobs *jobs_create(uint32_t worker_count, const cairn_allocator *allocator);

/// With the caller, which is worker 0.
uint32_t jobs_worker_count(const jobs *j);

/// Runs each task below `count` once, and returns when all are done. Each worker starts on its own
/// stretch of them, so it meets the same data from run to run, and then steals from the others.
/// A task must not call it with the same `jobs`.
void jobs_run(jobs *j, job_task run, void *context, uint32_t count);

/// Between these the workers stay alert, so that a run starts at once. Otherwise they sleep.
void jobs_begin(jobs *j);
void jobs_end(jobs *j);

/// Ends the workers. NULL is ignored.
void jobs_destroy(jobs *j, const cairn_allocator *allocator);

/// The life of a worker, from 1 up, on a thread of the host's. It returns after jobs_dismiss(), and
/// must have done so before jobs_destroy(). The tasks of a worker that never comes are stolen.
void jobs_serve(jobs *j, uint32_t worker);
void jobs_dismiss(jobs *j);

/// Says that a worker has crashed, so that a run traps instead of waiting for it for ever.
void jobs_abandon(jobs *j);
