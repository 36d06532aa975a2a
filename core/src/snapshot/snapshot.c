// Snapshots in the C heap, and as bytes: a header, the state, then the shapes.
#include "snapshot/state.h"

#include <string.h>

struct cairn_snapshot {
    shape_set *shapes; ///< Its allocator is the snapshot's.
    size_t size, capacity;
    char state[];
};

/// The first three fields stay as they are in every release.
typedef struct {
    uint64_t checksum; ///< Of all that follows.
    char kind[8], release[16];
    uint64_t layout, state_size;
} header;

static header header_of_this_build(void) {
    return (header){.kind = "cairn-c", .release = CAIRN_VERSION, .layout = state_layout()};
}

static void copy_out(const port *p, void *data, size_t bytes) {
    memcpy(p->bytes + p->passed, data, bytes);
}

static void copy_in(const port *p, void *data, size_t bytes) {
    memcpy(data, p->bytes + p->passed, bytes);
}

/// Each round can be undone, so a change within one word always shows.
static uint64_t checksum_of(const char *bytes, size_t size) {
    uint64_t sum = size;
    for (size_t at = sizeof sum; at < size; at += sizeof sum) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        sum = (sum ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        sum ^= sum >> 32;
    }
    return sum;
}

/// Takes over `shapes`, which may be NULL. NULL when there is no memory.
static cairn_snapshot *create(shape_set *shapes, size_t capacity) {
    if (!shapes) return NULL;
    cairn_snapshot *made = memory_allocate(&shapes->allocator, 1, sizeof *made + capacity);
    if (made) {
        *made = (cairn_snapshot){.shapes = shapes, .capacity = capacity};
    } else {
        shape_set_release(shapes);
    }
    return made;
}

static bool allocators_match(const cairn_allocator *a, const cairn_allocator *b) {
    return a->allocate == b->allocate && a->context == b->context;
}

/// Has `*snapshot` hold the world's shapes, with room for `size` bytes.
static bool prepare(cairn_world *world, size_t size, cairn_snapshot **snapshot) {
    cairn_snapshot *old = *snapshot;
    const bool fits = old && old->capacity >= size &&
                      allocators_match(&old->shapes->allocator, &world->allocator);
    if (fits && shape_set_is_current(old->shapes, world)) return true;
    shape_set *shapes = shape_set_take(world);
    if (fits && shapes) {
        shape_set_release(old->shapes);
        old->shapes = shapes;
        return true;
    }
    cairn_snapshot *made = create(shapes, size + size / 8);
    if (!made) return false;
    cairn_snapshot_destroy(old);
    *snapshot = made;
    return true;
}

cairn_result cairn_world_snapshot(cairn_world *world, cairn_snapshot **snapshot) {
    port counter = {0};
    state_write(world, &counter);
    if (!prepare(world, counter.passed, snapshot)) return CAIRN_NO_MEMORY;
    (*snapshot)->size = counter.passed;
    state_write(world, &(port){.copy = copy_out, .bytes = (*snapshot)->state});
    return CAIRN_OK;
}

cairn_result cairn_world_restore(cairn_world *world, const cairn_snapshot *snapshot) {
    port in = {.copy = copy_in, .bytes = (char *)snapshot->state};
    return state_read(world, snapshot->shapes, &in) ? CAIRN_OK : CAIRN_NO_MEMORY;
}

void cairn_snapshot_destroy(cairn_snapshot *snapshot) {
    if (!snapshot) return;
    shape_set *shapes = snapshot->shapes;
    memory_release(&shapes->allocator, snapshot);
    shape_set_release(shapes);
}

size_t cairn_snapshot_to_bytes(const cairn_snapshot *snapshot, void *out_bytes, size_t capacity) {
    port counter = {.passed = sizeof(header) + snapshot->size};
    shape_set_write(snapshot->shapes, &counter);
    if (counter.passed > capacity) return counter.passed;

    header head = header_of_this_build();
    head.state_size = snapshot->size;
    port out = {.copy = copy_out, .bytes = out_bytes};
    port_pass(&out, &head, sizeof head);
    port_pass(&out, snapshot->state, snapshot->size);
    shape_set_write(snapshot->shapes, &out);
    head.checksum = checksum_of(out_bytes, out.passed);
    memcpy(out_bytes, &head.checksum, sizeof head.checksum);
    return out.passed;
}

cairn_result cairn_snapshot_from_bytes(const void *bytes, size_t size,
                                       const cairn_allocator *allocator,
                                       cairn_snapshot **out_snapshot) {
    const header own = header_of_this_build();
    header head;
    if (size < sizeof head) return CAIRN_DAMAGED;
    memcpy(&head, bytes, sizeof head);
    if (head.checksum != checksum_of(bytes, size)) return CAIRN_DAMAGED;
    if (memcmp(head.kind, own.kind, sizeof own.kind) != 0) return CAIRN_DAMAGED;
    if (memcmp(head.release, own.release, sizeof own.release) != 0 || head.layout != own.layout) {
        return CAIRN_OTHER_RELEASE;
    }

    const cairn_allocator heap = allocator ? *allocator : (cairn_allocator){0};
    const size_t state_size = (size_t)head.state_size;
    port in = {.copy = copy_in, .bytes = (char *)bytes, .passed = sizeof head + state_size};
    cairn_snapshot *made = create(shape_set_read(&heap, &in), state_size);
    if (!made) return CAIRN_NO_MEMORY;
    made->size = state_size;
    memcpy(made->state, (const char *)bytes + sizeof head, state_size);
    *out_snapshot = made;
    return CAIRN_OK;
}
