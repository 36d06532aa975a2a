// The one table of all that a world has allocated. Destroying it, and snapshots, both go by this.
#pragma once

#include "world/world.h"

typedef enum {
    STORE_ARRAY,   ///< An ARRAY of state.
    STORE_CHUNKS,  ///< A chunk_pool of state.
    STORE_LINKS,   ///< A chunk_pool with one item for each of another store's. See ends.h.
    STORE_SCRATCH, ///< An ARRAY that a restore leaves empty.
} store_kind;

typedef struct {
    uint16_t kind;
    uint16_t offset; ///< In the world.
    uint16_t item_size;
    uint16_t count_offset; ///< Of the number of its items that are in use.
} store;

extern const store WORLD_STORES[];
extern const uint32_t WORLD_STORE_COUNT;

#define EACH_STORE(s)                                                                              \
    for (const store *(s) = WORLD_STORES; (s) < WORLD_STORES + WORLD_STORE_COUNT; ++(s))

/// Any ARRAY has this layout. Go to and from it by memcpy.
typedef ARRAY(char) raw_array;

static inline bool store_is_chunked(const store *s) {
    return s->kind == STORE_CHUNKS || s->kind == STORE_LINKS;
}

static inline chunk_pool *store_chunks(const store *s, const cairn_world *world) {
    return (chunk_pool *)((const char *)world + s->offset);
}

/// Of a chunk_pool, its array of chunks.
raw_array store_get(const store *s, const cairn_world *world);
void store_set(const store *s, cairn_world *world, raw_array array);

void stores_release(cairn_world *world);
