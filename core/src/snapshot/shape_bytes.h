// A shape as bytes: as it was built, so that reading it back is quick and exact.
#pragma once

#include "shape/shape.h"
#include "snapshot/port.h"

void shape_write(const shape *s, port *out);

/// False when there is no memory. Either way, `out_shape` is one for shape_destroy().
bool shape_read(const cairn_allocator *allocator, port *in, shape *out_shape);
