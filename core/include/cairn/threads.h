// Sharing a world's steps among threads. The results are the same, bit for bit, on any number.
#ifndef CAIRN_THREADS_H
#define CAIRN_THREADS_H

#include "cairn/types.h"

#define CAIRN_MAX_THREADS 64

/// Steps the world on `count` threads, from 1 to CAIRN_MAX_THREADS, of which the one that calls
/// cairn_world_step() is one. The others sleep between steps, and end with the world. They may call
/// the world's allocator, but never two at once.
/// On failure nothing changes: CAIRN_OUT_OF_RANGE, CAIRN_NO_MEMORY (also when the system refuses a
/// thread), or CAIRN_LIMIT for more than 1 in a build without threads.
cairn_result cairn_world_set_threads(cairn_world *world, uint32_t count);

/// Default: 1.
uint32_t cairn_world_get_threads(const cairn_world *world);

#endif
