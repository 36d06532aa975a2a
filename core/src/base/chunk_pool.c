#include "base/chunk_pool.h"

#include <string.h>

enum { CACHE_LINE = 64 };

/// The byte before a chunk says how far it lies into its block.
static char *allocate_chunk(const cairn_allocator *allocator, size_t item_size) {
    char *block = memory_allocate(allocator, 1, CHUNK_ITEMS * item_size + CACHE_LINE);
    if (!block) return NULL;
    const size_t lead = CACHE_LINE - (uintptr_t)block % CACHE_LINE;
    block[lead - 1] = (char)lead;
    return block + lead;
}

bool chunk_pool_reserve(chunk_pool *pool, const cairn_allocator *allocator, uint32_t more,
                        size_t item_size) {
    const uint64_t wanted = (uint64_t)chunk_pool_live_count(pool) + more;
    if (wanted > UINT32_MAX / 2) return false;
    while (chunk_pool_capacity(pool) < wanted) {
        if (!ARRAY_RESERVE(allocator, &pool->chunks, (size_t)pool->chunks.count + 1)) return false;
        char *chunk = allocate_chunk(allocator, item_size);
        if (!chunk) return false;
        pool->chunks.items[pool->chunks.count++] = chunk;
    }
    return true;
}

static uint32_t next_free(const chunk_pool *pool, uint32_t index, size_t item_size) {
    uint32_t next;
    memcpy(&next, chunk_pool_at(pool, index, item_size), sizeof next);
    return next;
}

uint32_t chunk_pool_take(chunk_pool *pool, size_t item_size) {
    if (pool->free_count == 0) return pool->count++;
    const uint32_t index = pool->first_free;
    pool->first_free = next_free(pool, index, item_size);
    --pool->free_count;
    return index;
}

void chunk_pool_give_back(chunk_pool *pool, uint32_t index, size_t item_size) {
    memcpy(chunk_pool_at(pool, index, item_size), &pool->first_free, sizeof pool->first_free);
    pool->first_free = index;
    ++pool->free_count;
}

void chunk_pool_mark_free(const chunk_pool *pool, size_t item_size, uint32_t *marks) {
    uint32_t index = pool->first_free;
    for (uint32_t i = 0; i < pool->free_count; ++i, index = next_free(pool, index, item_size)) {
        marks[index] = NONE;
    }
}

// Each item is carried to its place, and the one that it displaces carried on in turn.
void chunk_pool_reorder(chunk_pool *pool, size_t item_size, uint32_t *places, void *spare) {
    char *held = spare, *displaced = held + item_size;
    for (uint32_t start = 0; start < pool->count; ++start) {
        uint32_t to = places[start];
        if (to == NONE || to == start) continue;
        memcpy(held, chunk_pool_at(pool, start, item_size), item_size);
        places[start] = NONE;
        while (to != NONE) {
            void *place = chunk_pool_at(pool, to, item_size);
            memcpy(displaced, place, item_size);
            memcpy(place, held, item_size);
            char *emptied = held;
            held = displaced;
            displaced = emptied;
            const uint32_t next = places[to];
            places[to] = to;
            to = next;
        }
    }
    pool->count -= pool->free_count;
    pool->free_count = 0;
}

void chunk_pool_release(chunk_pool *pool, const cairn_allocator *allocator) {
    for (uint32_t i = 0; i < pool->chunks.count; ++i) {
        char *chunk = pool->chunks.items[i];
        memory_release(allocator, chunk - chunk[-1]);
    }
    ARRAY_RELEASE(allocator, &pool->chunks);
    *pool = (chunk_pool){0};
}
