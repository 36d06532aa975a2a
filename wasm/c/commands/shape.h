#pragma once

#include "../reader.h"

#include "cairn/shape.h"

/// Its arrays point into the stream.
cairn_shape_def read_shape_def(reader *in);
