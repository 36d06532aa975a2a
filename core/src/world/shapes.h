// A world's shapes, which last for as long as something uses them.
#pragma once

#include "world/world.h"

static inline bool shape_exists(const cairn_world *world, cairn_shape_id id) {
    return id.index < world->shapes.count && world->shapes.items[id.index].users > 0 &&
           world->shapes.items[id.index].generation == id.generation;
}

void shape_drop_user(cairn_world *world, uint32_t index);

/// Ends the world's hold on every shape, and leaves the slots to be overwritten or freed.
void shapes_let_go(cairn_world *world);

/// NULL is ignored.
void shared_shape_release(shared_shape *shared);

/// Gives a mesh its pieces, unless it has them. Fails as cairn_decompose() does.
cairn_result shape_decompose(cairn_world *world, uint32_t index);
