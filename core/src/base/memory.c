#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, LEAST_CAPACITY = 8 };

/// A large array grows by less, since its spare room is most of what a big world wastes.
enum { LARGE_BYTES = 1 << 16 };

void *memory_allocate(const cairn_allocator *allocator, size_t count, size_t item_size) {
    if (item_size > 0 && count > (SIZE_MAX - ALIGNMENT) / item_size) return NULL;
    const size_t bytes = (count * item_size / ALIGNMENT + 1) * ALIGNMENT;
    return allocator->allocate ? allocator->allocate(allocator->context, bytes)
                               : aligned_alloc(ALIGNMENT, bytes);
}

void memory_release(const cairn_allocator *allocator, void *block) {
    if (!block) return;
    if (allocator->allocate) {
        allocator->release(allocator->context, block);
    } else {
        free(block);
    }
}

bool memory_grow(const cairn_allocator *allocator, void *items, uint32_t count, uint32_t *capacity,
                 size_t wanted, size_t item_size) {
    if (wanted > UINT32_MAX / 2) return false;
    const bool is_large = *capacity * item_size > LARGE_BYTES;
    size_t grown = (size_t)*capacity + *capacity / (is_large ? 10 : 2) + LEAST_CAPACITY;
    if (grown < wanted) grown = wanted;
    void *block = memory_allocate(allocator, grown, item_size);
    if (!block) return false;

    void *old;
    memcpy(&old, items, sizeof old);
    if (count > 0) memcpy(block, old, count * item_size);
    memory_release(allocator, old);
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
