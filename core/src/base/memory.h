// Allocation, and the arrays that grow on it.
#pragma once

#include "cairn/types.h"

/// The index of nothing.
#define NONE UINT32_MAX

/// For small functions in hot loops, whose constant arguments must fold away.
#if defined(__GNUC__)
#define FORCE_INLINE static inline __attribute__((always_inline))
#else
#define FORCE_INLINE static inline
#endif

/// Room for `count` items, aligned to 16 bytes and not cleared. NULL when there is no memory.
void *memory_allocate(const cairn_allocator *allocator, size_t count, size_t item_size);

/// NULL is ignored.
void memory_release(const cairn_allocator *allocator, void *block);

/// A growing array. All zeros is an empty one.
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

typedef ARRAY(uint32_t) index_array;

/// Makes room for `wanted` items in all, and keeps the first `count`. False, with nothing changed,
/// when there is no memory.
#define ARRAY_RESERVE(allocator, array, wanted)                                                    \
    ((wanted) <= (array)->capacity ||                                                              \
     memory_grow(allocator, &(array)->items, (array)->count, &(array)->capacity, wanted,           \
                 sizeof *(array)->items))

/// Appends an item. False, with nothing changed, when there is no memory.
#define ARRAY_PUSH(allocator, array, item)                                                         \
    (ARRAY_RESERVE(allocator, array, (size_t)(array)->count + 1) &&                                \
     ((array)->items[(array)->count++] = (item), true))

#define ARRAY_RELEASE(allocator, array)                                                            \
    (memory_release(allocator, (array)->items), (array)->items = NULL,                             \
     (array)->count = (array)->capacity = 0)

/// The slow path of ARRAY_RESERVE. `items` is the address of the array's pointer.
bool memory_grow(const cairn_allocator *allocator, void *items, uint32_t count, uint32_t *capacity,
                 size_t wanted, size_t item_size);
