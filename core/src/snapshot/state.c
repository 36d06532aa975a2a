#include "snapshot/state.h"

#include "world/shapes.h"
#include "world/storage.h"

#include <string.h>

/// All members between these two are saved, so a new one cannot be left out.
enum {
    STATE_START = offsetof(cairn_world, settings),
    STATE_BYTES = offsetof(cairn_world, parts) - STATE_START,
};

static void pass_items(const cairn_world *world, port *p) {
    EACH_STORE(s) {
        uint32_t count;
        memcpy(&count, (const char *)world + s->count_offset, sizeof count);
        if (s->kind == STORE_ARRAY) {
            port_pass(p, store_get(s, world).items, (size_t)count * s->item_size);
        }
        for (uint32_t first = 0; store_is_chunked(s) && first < count; first += CHUNK_ITEMS) {
            port_pass(p, chunk_pool_at(store_chunks(s, world), first, s->item_size),
                      (size_t)uint_min(count - first, CHUNK_ITEMS) * s->item_size);
        }
    }
}

void state_write(const cairn_world *world, port *out) {
    port_pass(out, (const char *)world + STATE_START, STATE_BYTES);
    pass_items(world, out);
}

/// Gives a store the room that it had, since calls that cannot fail count on that. Then has `saved`
/// point at it.
static bool make_room(const store *s, cairn_world *world, cairn_world *saved) {
    const cairn_allocator *heap = &world->allocator;
    const raw_array then = store_get(s, saved);
    raw_array now = store_get(s, world);
    if (store_is_chunked(s)) {
        chunk_pool *pool = store_chunks(s, world);
        const uint32_t live = chunk_pool_live_count(pool);
        const uint32_t more = uint_max(then.count * CHUNK_ITEMS, live) - live;
        if (!chunk_pool_reserve(pool, heap, more, s->item_size)) return false;
        store_set(s, saved, store_get(s, world));
        return true;
    }
    if (s->kind == STORE_ARRAY && then.capacity > now.capacity) {
        if (!memory_grow(heap, &now.items, now.count, &now.capacity, then.capacity, s->item_size)) {
            return false;
        }
        store_set(s, world, now);
    }
    now.count = s->kind == STORE_ARRAY ? then.count : 0;
    store_set(s, saved, now);
    return true;
}

bool state_read(cairn_world *world, const shape_set *shapes, port *in) {
    cairn_world saved = *world;
    port_pass(in, (char *)&saved + STATE_START, STATE_BYTES);
    saved.broad_phase.walk = world->broad_phase.walk;
    EACH_STORE(s) {
        if (!make_room(s, world, &saved)) return false;
    }
    shapes_let_go(world);
    *world = saved;
    pass_items(world, in);
    shape_set_lend(shapes, world);

    world->events.is_incomplete = false;
    for (uint32_t i = 0; i < world->bodies.count; ++i) {
        if (world->bodies.items[i].is_live) bitset_add(&world->unblended, i);
    }
    return true;
}

uint32_t state_layout(void) {
    uint32_t digest = STATE_BYTES + sizeof(hull) + sizeof(mesh) + sizeof(curved);
    EACH_STORE(s) digest = (digest * 31 + s->offset) * 31 + s->item_size;
    return digest;
}
