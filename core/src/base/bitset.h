// Sets of small integers, which list their members in order.
#pragma once

#include "base/memory.h"

/// All zeros is an empty one.
typedef ARRAY(uint64_t) bitset;

/// The place of the lowest bit that is set. There must be one.
static inline uint32_t lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(word);
#else
    uint32_t place = 0;
    for (; !(word & 1); word >>= 1) ++place;
    return place;
#endif
}

/// Makes room for members below `limit`. False when there is no memory.
static inline bool bitset_reserve(bitset *set, const cairn_allocator *allocator, size_t limit) {
    const size_t words = (limit + 63) / 64;
    if (!ARRAY_RESERVE(allocator, set, words)) return false;
    while (set->count < words) set->items[set->count++] = 0;
    return true;
}

static inline bool bitset_has(const bitset *set, uint32_t i) {
    return set->items[i / 64] >> (i % 64) & 1;
}
static inline void bitset_add(bitset *set, uint32_t i) {
    set->items[i / 64] |= UINT64_C(1) << (i % 64);
}
static inline void bitset_remove(bitset *set, uint32_t i) {
    set->items[i / 64] &= ~(UINT64_C(1) << (i % 64));
}

/// The least member that is at least `from`, or NONE.
static inline uint32_t bitset_next(const bitset *set, uint32_t from) {
    uint64_t mask = ~UINT64_C(0) << (from % 64);
    for (uint32_t word = from / 64; word < set->count; ++word, mask = ~UINT64_C(0)) {
        if (set->items[word] & mask) return 64 * word + lowest_bit(set->items[word] & mask);
    }
    return NONE;
}

/// Members may come and go on the way.
#define BITSET_EACH(member, set)                                                                   \
    for (uint32_t member = bitset_next(set, 0); (member) != NONE;                                  \
         (member) = bitset_next(set, (member) + 1))
