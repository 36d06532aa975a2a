// Commands that make a character or a vehicle of a body.
#include "runner.h"

// Both defs are words and floats without padding, so the stream holds them as they are.

cairn_result run_character(runner *run) {
    const cairn_body_id body = read_earlier_handle(run).body;
    cairn_character_def def;
    cairn_character_input input;
    read_into(&run->in, &def, sizeof def);
    input.velocity = read_vec3(&run->in);
    input.jump = read_flag(&run->in);
    if (run->in.failed) return COMMANDS_MALFORMED;
    const cairn_result result = cairn_character_create(run->world, body, &def);
    return result == CAIRN_OK ? cairn_character_set_input(run->world, body, input) : result;
}

cairn_result run_vehicle(runner *run) {
    const cairn_body_id body = read_earlier_handle(run).body;
    cairn_vehicle_def def = {0};
    cairn_vehicle_input input = {0};
    read_into(&run->in, &def, offsetof(cairn_vehicle_def, wheel_count));
    def.wheel_count = read_below(&run->in, CAIRN_MAX_WHEELS + 1);
    for (uint32_t i = 0; i < def.wheel_count; ++i)
        read_into(&run->in, &def.wheels[i], sizeof *def.wheels);
    read_into(&run->in, &input, sizeof input);
    if (run->in.failed) return COMMANDS_MALFORMED;
    const cairn_result result = cairn_vehicle_create(run->world, body, &def);
    return result == CAIRN_OK ? cairn_vehicle_set_input(run->world, body, input) : result;
}
