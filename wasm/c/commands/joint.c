#include "runner.h"

static cairn_frame read_frame(reader *in) {
    cairn_frame frame;
    frame.position = read_vec3(in);
    frame.rotation = read_quat(in);
    return frame;
}

/// A joint gives either a world point or both its frames.
static cairn_result read_joint_frames(runner *run, cairn_joint_def *def) {
    if (!read_flag(&run->in)) {
        def->frame_a = read_frame(&run->in);
        def->frame_b = read_frame(&run->in);
        return CAIRN_OK;
    }
    const cairn_position anchor = read_position(&run->in);
    const cairn_result result = cairn_body_frame_at(run->world, def->body_a, anchor, &def->frame_a);
    if (result != CAIRN_OK) return result;
    return cairn_body_frame_at(run->world, def->body_b, anchor, &def->frame_b);
}

cairn_result run_joint(runner *run) {
    cairn_joint_def def = cairn_joint_def_default((cairn_joint_type)read_word(&run->in));
    def.body_a = read_earlier_handle(run).body;
    def.body_b = read_earlier_handle(run).body;
    def.collide_connected = read_flag(&run->in);
    const cairn_result result = read_joint_frames(run, &def);
    if (run->in.failed || run->joints_left == 0) return COMMANDS_MALFORMED;
    if (result != CAIRN_OK) return result;
    --run->joints_left;
    *run->next_frame++ = def.frame_a;
    *run->next_frame++ = def.frame_b;
    return cairn_joint_create(run->world, &def, &run->made->joint);
}
