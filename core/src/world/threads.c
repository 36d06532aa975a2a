// A world's threads, and the lock that lets them share its allocator.
#include "base/jobs.h"
#include "world/world.h"

#if defined(CAIRN_THREADS)

#include "base/jobs_platform.h"

/// A spin lock, since a page's main thread may not block, and a steady step allocates nothing.
typedef struct {
    cairn_allocator inner;
    atomic_bool is_locked;
    const cairn_world *world;
} locked_heap;

static void lock(locked_heap *heap) {
    uint64_t spins = 0;
    while (atomic_exchange_explicit(&heap->is_locked, true, memory_order_acquire)) {
        platform_spin(spins++, false);
    }
}

static void unlock(locked_heap *heap) {
    atomic_store_explicit(&heap->is_locked, false, memory_order_release);
}

static void *allocate_locked(void *context, size_t bytes) {
    locked_heap *heap = context;
    lock(heap);
    void *block = memory_allocate(&heap->inner, 1, bytes);
    unlock(heap);
    return block;
}

/// The world itself is the last block to be released, and takes the lock with it.
static void release_locked(void *context, void *block) {
    locked_heap *heap = context;
    const cairn_allocator inner = heap->inner;
    const bool is_last = block == heap->world;
    lock(heap);
    memory_release(&inner, block);
    unlock(heap);
    if (is_last) memory_release(&inner, heap);
}

static bool lock_allocator(cairn_world *world) {
    if (world->allocator.allocate == allocate_locked) return true;
    locked_heap *heap = memory_allocate(&world->allocator, 1, sizeof *heap);
    if (!heap) return false;
    *heap = (locked_heap){.inner = world->allocator, .world = world};
    world->allocator = (cairn_allocator){allocate_locked, release_locked, heap};
    return true;
}

static cairn_result start_workers(cairn_world *world, uint32_t count, jobs **out_jobs) {
    *out_jobs = lock_allocator(world) ? jobs_create(count, &world->allocator) : NULL;
    return *out_jobs ? CAIRN_OK : CAIRN_NO_MEMORY;
}

#else

static cairn_result start_workers(cairn_world *world, uint32_t count, jobs **out_jobs) {
    (void)world, (void)count, (void)out_jobs;
    return CAIRN_LIMIT;
}

#endif

cairn_result cairn_world_set_threads(cairn_world *world, uint32_t count) {
    if (count < 1 || count > CAIRN_MAX_THREADS) return CAIRN_OUT_OF_RANGE;
    if (count == jobs_worker_count(world->jobs)) return CAIRN_OK;
    jobs *workers = NULL;
    const cairn_result result = count > 1 ? start_workers(world, count, &workers) : CAIRN_OK;
    if (result != CAIRN_OK) return result;
    jobs_destroy(world->jobs, &world->allocator);
    world->jobs = workers;
    return CAIRN_OK;
}

uint32_t cairn_world_get_threads(const cairn_world *world) {
    return jobs_worker_count(world->jobs);
}
