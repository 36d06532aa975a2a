// A pool for items that are many and large. It grows a chunk at a time, so growth copies nothing
// and leaves no hole in the heap, and its chunks fill the holes that growing arrays leave.
#pragma once

#include "base/memory.h"

enum { CHUNK_ITEMS = 128 };

/// All zeros is an empty one. A free place keeps the index of the next in its first four bytes.
typedef struct {
    ARRAY(char *) chunks; ///< Each starts on a cache line.
    uint32_t count;       ///< With the free places.
    uint32_t free_count, first_free;
} chunk_pool;

FORCE_INLINE void *chunk_pool_at(const chunk_pool *pool, uint32_t index, size_t item_size) {
    return pool->chunks.items[index / CHUNK_ITEMS] + index % CHUNK_ITEMS * item_size;
}

static inline size_t chunk_pool_capacity(const chunk_pool *pool) {
    return (size_t)pool->chunks.count * CHUNK_ITEMS;
}

static inline uint32_t chunk_pool_live_count(const chunk_pool *pool) {
    return pool->count - pool->free_count;
}

/// After this, `more` places can be taken. False when there is no memory.
bool chunk_pool_reserve(chunk_pool *pool, const cairn_allocator *allocator, uint32_t more,
                        size_t item_size);

uint32_t chunk_pool_take(chunk_pool *pool, size_t item_size);
void chunk_pool_give_back(chunk_pool *pool, uint32_t index, size_t item_size);

/// Sets `marks[i]` to NONE for each free place i.
void chunk_pool_mark_free(const chunk_pool *pool, size_t item_size, uint32_t *marks);

/// Moves item i to `places[i]`, which are the numbers from 0 up in some order, or NONE for a free
/// place. That leaves none free, and `places` spoilt. `spare` has room for two items.
void chunk_pool_reorder(chunk_pool *pool, size_t item_size, uint32_t *places, void *spare);

void chunk_pool_release(chunk_pool *pool, const cairn_allocator *allocator);
