#include "collide/pairs.h"

enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

FORCE_INLINE uint32_t digit_of(proxy_pair pair, bool of_a, unsigned shift) {
    return ((of_a ? pair.a : pair.b) >> shift) % DIGIT_VALUES;
}

/// A stable counting sort by one digit.
static void sort_by_digit(const proxy_pair *from, proxy_pair *to, uint32_t count, bool of_a,
                          unsigned shift) {
    uint32_t places[DIGIT_VALUES] = {0};
    for (uint32_t i = 0; i < count; ++i) ++places[digit_of(from[i], of_a, shift)];
    for (uint32_t digit = 0, total = 0; digit < DIGIT_VALUES; ++digit) {
        const uint32_t size = places[digit];
        places[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; ++i) to[places[digit_of(from[i], of_a, shift)]++] = from[i];
}

void pairs_sort(proxy_pair *pairs, proxy_pair *spare, uint32_t count, uint32_t limit) {
    if (count < 2) return;
    unsigned digits = 1;
    while ((uint64_t)(limit - 1) >> (digits * DIGIT_BITS)) ++digits;
    // A radix sort. The number of passes is even, so the last one writes to `pairs`.
    for (unsigned pass = 0; pass < 2 * digits; ++pass) {
        sort_by_digit(pass % 2 ? spare : pairs, pass % 2 ? pairs : spare, count, pass >= digits,
                      pass % digits * DIGIT_BITS);
    }
}

void pairs_drop_repeats(pair_array *pairs) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pairs->count; ++i) {
        const proxy_pair next = pairs->items[i];
        if (kept > 0 && pairs->items[kept - 1].a == next.a && pairs->items[kept - 1].b == next.b)
            continue;
        pairs->items[kept++] = next;
    }
    pairs->count = kept;
}
