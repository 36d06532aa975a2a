#include "runner.h"

static void read_solver_settings(reader *in, cairn_solver_settings *solver) {
    solver->substeps = read_whole_setting(in, solver->substeps);
    solver->iterations = read_whole_setting(in, solver->iterations);
    solver->adaptive = read_whole_setting(in, solver->adaptive) != 0;
    solver->warm_starting = read_whole_setting(in, solver->warm_starting) != 0;
    solver->contact_frequency = (float)read_setting(in, solver->contact_frequency);
    solver->contact_damping_ratio = (float)read_setting(in, solver->contact_damping_ratio);
    solver->baumgarte = (float)read_setting(in, solver->baumgarte);
}

cairn_result run_settings(runner *run) {
    reader *in = &run->in;
    cairn_world_settings settings = cairn_world_get_settings(run->world);
    settings.gravity.x = (float)read_setting(in, settings.gravity.x);
    settings.gravity.y = (float)read_setting(in, settings.gravity.y);
    settings.gravity.z = (float)read_setting(in, settings.gravity.z);
    settings.time_step = read_setting(in, settings.time_step);
    settings.max_steps_due = read_whole_setting(in, settings.max_steps_due);
    settings.sleep = read_whole_setting(in, settings.sleep) != 0;
    settings.hit_speed = (float)read_setting(in, settings.hit_speed);
    settings.continuous = (cairn_continuous)read_whole_setting(in, settings.continuous);
    settings.broad_phase = (cairn_broad_phase)read_whole_setting(in, settings.broad_phase);
    read_solver_settings(in, &settings.solver);
    return in->failed ? COMMANDS_MALFORMED : cairn_world_set_settings(run->world, &settings);
}
