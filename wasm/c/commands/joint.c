#include "../joint_axis.h"
#include "runner.h"

#include "math/rotation.h"

/// What a frame is given in: its body's own frame, the world's, or that from the origin of body b.
enum { SPACE_OWN, SPACE_WORLD, SPACE_WORLD_AT_B, SPACE_COUNT };

static cairn_result read_frame(runner *run, cairn_joint_def *def, bool is_b) {
    const uint32_t space = read_below(&run->in, SPACE_COUNT);
    cairn_position point = read_position(&run->in);
    const cairn_quat rotation = read_quat(&run->in);
    if (run->in.failed) return COMMANDS_MALFORMED;
    if (space == SPACE_WORLD_AT_B) {
        cairn_body_state state;
        const cairn_result result = cairn_body_get_state(run->world, def->body_b, &state);
        if (result != CAIRN_OK) return result;
        point = state.position;
    }
    const cairn_body_id body = is_b ? def->body_b : def->body_a;
    if (space == SPACE_OWN || body.generation == 0) {
        place_frame(def, is_b, point, rotation);
        return CAIRN_OK;
    }
    cairn_frame *frame = is_b ? &def->frame_b : &def->frame_a;
    const cairn_result result = cairn_body_frame_at(run->world, body, point, frame);
    frame->rotation = quat_mul(frame->rotation, rotation);
    return result;
}

static void read_axes(reader *in, cairn_joint_def *def) {
    for (uint32_t left = read_below(in, CAIRN_AXIS_COUNT + 1); left > 0; --left) {
        const uint32_t axis = read_below(in, CAIRN_AXIS_COUNT);
        float numbers[AXIS_NUMBERS] = {0};
        read_into(in, numbers, sizeof numbers);
        axis_from_numbers(def, axis, numbers);
    }
}

static cairn_result locate(const cairn_world *world, cairn_body_id body, cairn_frame frame,
                           cairn_position *point) {
    if (body.generation == 0) return CAIRN_OK;
    cairn_body_state state;
    const cairn_result result = cairn_body_get_state(world, body, &state);
    if (result != CAIRN_OK) return result;
    *point = position_add(state.position, quat_rotate(state.rotation, frame.position));
    return CAIRN_OK;
}

/// A length that is NaN stands for the present distance between the frames.
static cairn_result measure_lengths(const cairn_world *world, cairn_joint_def *def) {
    cairn_axis_def *axis = &def->axes[CAIRN_AXIS_DISTANCE];
    if (!isnan(axis->high) && !isnan(axis->motor.target)) return CAIRN_OK;
    cairn_position a = def->world_origin, b = a;
    cairn_result result = locate(world, def->body_a, def->frame_a, &a);
    if (result == CAIRN_OK) result = locate(world, def->body_b, def->frame_b, &b);
    const float distance = vec3_length(position_sub(b, a));
    if (isnan(axis->low)) axis->low = distance;
    if (isnan(axis->high)) axis->high = distance;
    if (isnan(axis->motor.target)) axis->motor.target = distance;
    return result;
}

cairn_result run_joint(runner *run) {
    reader *in = &run->in;
    cairn_joint_def def = cairn_joint_def_default((cairn_joint_type)read_word(in));
    if (read_flag(in)) def.body_a = read_earlier_handle(run).body;
    def.body_b = read_earlier_handle(run).body;
    def.collide_connected = read_flag(in);
    def.twist = read_float(in);
    def.break_force = read_float(in);
    def.break_torque = read_float(in);
    read_axes(in, &def);
    cairn_result result = read_frame(run, &def, false);
    if (result == CAIRN_OK) result = read_frame(run, &def, true);
    if (result == CAIRN_OK) result = measure_lengths(run->world, &def);
    return result == CAIRN_OK ? cairn_joint_create(run->world, &def, &run->made->joint) : result;
}
