// One world on an allocator that counts.
#include "commands.h"
#include "probe.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 16 }; ///< Holds a block's size, and keeps its alignment.

static cairn_world *world;
static size_t allocations, held_bytes;

static void *allocate(void *context, size_t bytes) {
    (void)context;
    char *block = aligned_alloc(HEADER_BYTES, bytes + HEADER_BYTES);
    if (!block) return NULL;
    memcpy(block, &bytes, sizeof bytes);
    ++allocations;
    held_bytes += bytes;
    return block + HEADER_BYTES;
}

static void release(void *context, void *items) {
    (void)context;
    char *block = (char *)items - HEADER_BYTES;
    size_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    held_bytes -= bytes;
    free(block);
}

void *EXPORT(stream_allocate)(size_t bytes) { return malloc(bytes); }

cairn_result EXPORT(world_open)(const void *stream, size_t bytes) {
    commands_header header;
    if (!commands_read_header(stream, bytes, &header)) return COMMANDS_MALFORMED;
    commands_output output = {
        .handles = calloc((size_t)header.command_count + 1, sizeof(command_handle)),
    };
    const cairn_allocator counter = {allocate, release, NULL};
    cairn_result result =
        output.handles ? cairn_world_create(NULL, &counter, &world) : CAIRN_NO_MEMORY;
    if (result == CAIRN_OK) result = commands_run(world, stream, bytes, &output);
    free(output.handles);
    return result;
}

cairn_result EXPORT(world_step)(void) { return cairn_world_step(world); }
size_t EXPORT(allocation_count)(void) { return allocations; }
size_t EXPORT(live_bytes)(void) { return held_bytes; }
