#include "runner.h"

#define MAGIC 0x334e5243u // "CRN3"

#define LIST_COMMAND(name) name,
static cairn_result (*const commands[])(runner *) = {EACH_COMMAND(LIST_COMMAND)};

static bool read_header(reader *in, commands_header *header) {
    const uint32_t magic = read_word(in);
    header->command_count = read_word(in);
    return !in->failed && magic == MAGIC && header->command_count <= in->bytes_left / 4;
}

/// Gives a number to something that the world already has.
cairn_result run_existing(runner *run) {
    read_into(&run->in, run->made, sizeof *run->made);
    return run->in.failed ? COMMANDS_MALFORMED : CAIRN_OK;
}

static cairn_result run_command(runner *run) {
    run->made = &run->output->handles[run->output->finished];
    *run->made = (command_handle){0};
    const uint32_t operation = read_below(&run->in, sizeof commands / sizeof *commands);
    return run->in.failed ? COMMANDS_MALFORMED : commands[operation](run);
}

bool commands_read_header(const void *stream, size_t bytes, commands_header *out_header) {
    reader in = {.next = stream, .bytes_left = bytes};
    return read_header(&in, out_header);
}

cairn_result commands_run(cairn_world *world, const void *stream, size_t bytes,
                          commands_output *output) {
    runner run = {.world = world, .in = {.next = stream, .bytes_left = bytes}, .output = output};
    commands_header header;
    output->finished = 0;
    if (!read_header(&run.in, &header)) return COMMANDS_MALFORMED;
    for (; output->finished < header.command_count; ++output->finished) {
        const cairn_result result = run_command(&run);
        if (result != CAIRN_OK) return result;
    }
    return CAIRN_OK;
}
