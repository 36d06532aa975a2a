#include "base/sort.h"

enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

// A radix sort, which passes over the digits that all the keys share.
uint64_t *sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, unsigned lowest_bit) {
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; ++i) varying |= keys[i] ^ keys[0];
    for (unsigned shift = lowest_bit; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGIT_VALUES == 0) continue;
        uint32_t places[DIGIT_VALUES] = {0};
        for (uint32_t i = 0; i < count; ++i) ++places[(keys[i] >> shift) % DIGIT_VALUES];
        for (uint32_t digit = 0, total = 0; digit < DIGIT_VALUES; ++digit) {
            total += places[digit];
            places[digit] = total - places[digit];
        }
        for (uint32_t i = 0; i < count; ++i) {
            spare[places[(keys[i] >> shift) % DIGIT_VALUES]++] = keys[i];
        }
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}
