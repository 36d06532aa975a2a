// Copies a world's state out and in: the world itself, then the arrays of world/storage.c.
#pragma once

#include "snapshot/shape_set.h"

void state_write(const cairn_world *world, port *out);

/// `shapes` are those that the world had then. False, with nothing changed, when there is no
/// memory.
bool state_read(cairn_world *world, const shape_set *shapes, port *in);

/// Differs between builds that lay the state out differently.
uint32_t state_layout(void);
