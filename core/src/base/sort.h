// Sorting.
#pragma once

#include <stdint.h>

/// Sorts by the bits from `lowest_bit` up, and keeps the order of equals. `spare` has room for as
/// many. Returns whichever of the two then holds them.
uint64_t *sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, unsigned lowest_bit);
