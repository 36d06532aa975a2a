#include "snapshot/shape_set.h"

#include "snapshot/shape_bytes.h"
#include "world/shapes.h"

bool shape_set_is_current(const shape_set *set, const cairn_world *world) {
    if (set->count != world->shapes.count) return false;
    for (uint32_t i = 0; i < set->count; ++i) {
        const shape_slot *slot = &world->shapes.items[i];
        if (slot->shared != set->shapes[i] || (slot->users > 0 && !slot->shared)) return false;
    }
    return true;
}

/// An empty one, with room for `count`.
static shape_set *create_set(const cairn_allocator *allocator, uint32_t count) {
    shape_set *set = memory_allocate(allocator, 1, sizeof *set + count * sizeof(shared_shape *));
    if (set) *set = (shape_set){.allocator = *allocator};
    return set;
}

/// With one holder.
static shared_shape *share(const cairn_allocator *allocator, const shape *s) {
    shared_shape *shared = memory_allocate(allocator, 1, sizeof *shared);
    if (shared) *shared = (shared_shape){*s, *allocator, 1};
    return shared;
}

shape_set *shape_set_take(cairn_world *world) {
    for (uint32_t i = 0; i < world->shapes.count; ++i) {
        shape_slot *slot = &world->shapes.items[i];
        if (slot->users == 0 || slot->shared) continue;
        slot->shared = share(&world->allocator, &slot->shape);
        if (!slot->shared) return NULL;
    }
    shape_set *set = create_set(&world->allocator, world->shapes.count);
    while (set && set->count < world->shapes.count) {
        shared_shape *shared = world->shapes.items[set->count].shared;
        if (shared) ++shared->holders;
        set->shapes[set->count++] = shared;
    }
    return set;
}

void shape_set_release(shape_set *set) {
    if (!set) return;
    for (uint32_t i = 0; i < set->count; ++i) shared_shape_release(set->shapes[i]);
    const cairn_allocator allocator = set->allocator;
    memory_release(&allocator, set);
}

void shape_set_lend(const shape_set *set, cairn_world *world) {
    for (uint32_t i = 0; i < set->count; ++i) {
        shared_shape *shared = set->shapes[i];
        if (!shared) continue;
        ++shared->holders;
        world->shapes.items[i].shared = shared;
        world->shapes.items[i].shape = shared->shape;
    }
}

void shape_set_write(const shape_set *set, port *out) {
    port_pass(out, &set->count, sizeof set->count);
    for (uint32_t i = 0; i < set->count; ++i) {
        const uint32_t is_used = set->shapes[i] != NULL;
        port_pass(out, &is_used, sizeof is_used);
        if (is_used) shape_write(&set->shapes[i]->shape, out);
    }
}

static bool read_next(shape_set *set, port *in) {
    uint32_t is_used = 0;
    port_pass(in, &is_used, sizeof is_used);
    shared_shape *shared = is_used ? share(&set->allocator, &(shape){0}) : NULL;
    set->shapes[set->count++] = shared;
    return !is_used || (shared && shape_read(&set->allocator, in, &shared->shape));
}

shape_set *shape_set_read(const cairn_allocator *allocator, port *in) {
    uint32_t count = 0;
    port_pass(in, &count, sizeof count);
    shape_set *set = create_set(allocator, count);
    while (set && set->count < count) {
        if (read_next(set, in)) continue;
        shape_set_release(set);
        return NULL;
    }
    return set;
}
