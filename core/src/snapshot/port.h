// Where a snapshot's bytes go to or come from, in order. One walk of the data serves both ways.
#pragma once

#include "base/memory.h"

typedef struct port {
    /// Takes the next bytes from `data`, or puts them there. NULL only counts them.
    void (*copy)(const struct port *self, void *data, size_t bytes);
    char *bytes; ///< For `copy`.
    size_t passed;
} port;

static inline void port_pass(port *p, const void *data, size_t bytes) {
    if (p->copy && bytes > 0) p->copy(p, (void *)data, bytes);
    p->passed += bytes;
}
