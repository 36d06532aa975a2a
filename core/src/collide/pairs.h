// Lists of pairs of indices.
#pragma once

#include "base/memory.h"

typedef struct {
    uint32_t a, b;
} proxy_pair;

typedef ARRAY(proxy_pair) pair_array;

/// Sorts by a and then b, which are all below `limit`. `spare` has room for as many pairs.
void pairs_sort(proxy_pair *pairs, proxy_pair *spare, uint32_t count, uint32_t limit);

/// Keeps one of each run of equal pairs.
void pairs_drop_repeats(pair_array *pairs);
