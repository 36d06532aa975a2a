// Commands that break a body, or make a beam of it. What they make is in the world's list of
// pieces.
#include "runner.h"

enum { SET, CUT, SHATTER, ACTION_COUNT };

static void read_fracture(reader *in, cairn_fracture_def *def) {
    def->strength = (float)read_setting(in, def->strength);
    def->pieces = read_whole_setting(in, def->pieces);
    def->seed = read_whole_setting(in, def->seed);
    def->min_size = (float)read_setting(in, def->min_size);
    def->generations = read_whole_setting(in, def->generations);
    def->density = (float)read_setting(in, def->density);
}

cairn_result run_fracture(runner *run) {
    reader *in = &run->in;
    const cairn_body_id body = read_earlier_handle(run).body;
    const uint32_t action = read_below(in, ACTION_COUNT);
    cairn_fracture_def def = cairn_fracture_def_default();
    if (action != SET) cairn_body_get_fracture(run->world, body, &def);
    read_fracture(in, &def);
    const bool has_point = read_flag(in);
    const cairn_position point = read_position(in);
    const cairn_vec3 normal = read_vec3(in);
    if (in->failed) return COMMANDS_MALFORMED;
    if (action == SET) return cairn_body_set_fracture(run->world, body, &def);
    if (action == CUT) return cairn_body_cut(run->world, body, &def, point, normal, NULL);
    return cairn_body_shatter(run->world, body, &def, has_point ? &point : NULL, NULL);
}

cairn_result run_beam(runner *run) {
    reader *in = &run->in;
    const cairn_body_id body = read_earlier_handle(run).body;
    cairn_beam_def def = cairn_beam_def_default();
    def.segments = read_whole_setting(in, def.segments);
    def.axis = (cairn_beam_axis)read_whole_setting(in, def.axis);
    def.youngs_modulus = (float)read_setting(in, def.youngs_modulus);
    def.poisson_ratio = (float)read_setting(in, def.poisson_ratio);
    def.damping_ratio = (float)read_setting(in, def.damping_ratio);
    def.yield_stress = (float)read_setting(in, def.yield_stress);
    def.hardening = (float)read_setting(in, def.hardening);
    def.strength = (float)read_setting(in, def.strength);
    return in->failed ? COMMANDS_MALFORMED : cairn_body_subdivide(run->world, body, &def, NULL);
}
