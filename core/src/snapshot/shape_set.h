// The shapes that a world had at one moment, kept alive and not copied.
#pragma once

#include "snapshot/port.h"
#include "world/world.h"

typedef struct {
    cairn_allocator allocator;
    uint32_t count;
    shared_shape *shapes[]; ///< By slot. NULL for a free one.
} shape_set;

/// Whether the world has just these shapes now.
bool shape_set_is_current(const shape_set *set, const cairn_world *world);

/// NULL when there is no memory.
shape_set *shape_set_take(cairn_world *world);

/// NULL is ignored.
void shape_set_release(shape_set *set);

/// Puts them in the slots of a world whose state has just been read.
void shape_set_lend(const shape_set *set, cairn_world *world);

void shape_set_write(const shape_set *set, port *out);

/// NULL when there is no memory.
shape_set *shape_set_read(const cairn_allocator *allocator, port *in);
