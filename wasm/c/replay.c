// Loads a command stream natively, steps it and prints the hash, to compare with WebAssembly's.
#include "commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/// NULL when the file cannot be read.
static void *read_file(const char *path, size_t *out_bytes) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    const long bytes = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *content = bytes > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)bytes) : NULL;
    if (content && fread(content, 1, (size_t)bytes, file) != (size_t)bytes) {
        free(content);
        content = NULL;
    }
    (void)fclose(file);
    *out_bytes = (size_t)bytes;
    return content;
}

static cairn_result load(cairn_world *world, const void *stream, size_t bytes) {
    commands_header header;
    if (!commands_read_header(stream, bytes, &header)) return COMMANDS_MALFORMED;
    // One spare, since room for nothing may come back as NULL.
    commands_output output = {
        .handles = calloc((size_t)header.command_count + 1, sizeof(command_handle)),
    };
    const cairn_result result =
        output.handles ? commands_run(world, stream, bytes, &output) : CAIRN_NO_MEMORY;
    free(output.handles);
    return result;
}

static cairn_result replay(const void *stream, size_t bytes, long steps, long threads,
                           uint64_t *out_hash) {
    cairn_world *world = NULL;
    cairn_result result = cairn_world_create(NULL, NULL, &world);
    if (result == CAIRN_OK) result = cairn_world_set_threads(world, (uint32_t)threads);
    if (result == CAIRN_OK) result = load(world, stream, bytes);
    for (long i = 0; i < steps && result == CAIRN_OK; ++i) result = cairn_world_step(world);
    if (result == CAIRN_OK) *out_hash = cairn_world_hash(world);
    cairn_world_destroy(world);
    return result;
}

static int fail(const char *subject, const char *message) {
    (void)fprintf(stderr, "%s: %s\n", subject, message);
    return EXIT_FAILURE;
}

/// Negative when the text is no count.
static long read_count(const char *text) {
    char *end = NULL;
    const long count = strtol(text, &end, 10);
    return end != text && *end == '\0' ? count : -1;
}

int main(int argument_count, char **arguments) {
    const long steps = argument_count >= 3 ? read_count(arguments[2]) : -1;
    const long threads = argument_count == 4 ? read_count(arguments[3]) : 1;
    if (argument_count > 4 || steps < 0 || threads < 1 || threads > CAIRN_MAX_THREADS) {
        return fail("Usage", "cairn_replay FILE STEPS [THREADS]. FILE is from compileScene().");
    }
    const char *path = arguments[1];
    size_t bytes = 0;
    void *stream = read_file(path, &bytes);
    if (!stream) return fail(path, "the file is empty or cannot be read.");

    uint64_t hash = 0;
    const cairn_result result = replay(stream, bytes, steps, threads, &hash);
    free(stream);
    if (result == COMMANDS_MALFORMED) return fail(path, "not a command stream of this release.");
    if (result == CAIRN_NO_MEMORY) return fail(path, "out of memory.");
    if (result != CAIRN_OK) return fail(path, "the scene was refused. createWorld() says why.");
    printf("%016" PRIx64 "\n", hash);
    return EXIT_SUCCESS;
}
