// What only cairn-threads.wasm exports. src/threads/ has the other side.
#include "base/jobs.h"
#include "exchange.h"
#include "world/world.h"

/// Makes places for workers, which JavaScript then starts.
cairn_result EXPORT(world_set_threads)(cairn_world *world, uint32_t count) {
    return cairn_world_set_threads(world, count);
}

jobs *EXPORT(world_jobs)(const cairn_world *world) { return world->jobs; }

void EXPORT(jobs_serve)(jobs *j, uint32_t worker) { jobs_serve(j, worker); }

void EXPORT(jobs_dismiss)(jobs *j) { jobs_dismiss(j); }

void EXPORT(jobs_abandon)(jobs *j) { jobs_abandon(j); }
