#include "commands.h"

#include "reader.h"

#include <math.h>
#include <stdlib.h>

#define MAGIC 0x314e5243u // "CRN1"

/// A shape's number, a frame, a density and a material.
#define COLLIDER_BYTES 48u

enum { RUN_SETTINGS = 1, RUN_EXISTING, RUN_SHAPE, RUN_BODY, RUN_JOINT };

typedef struct {
    cairn_world *world;
    reader in;
    commands_output *output;
    cairn_frame *next_frame;
    uint32_t joints_left;
} runner;

static bool read_header(reader *in, commands_header *header) {
    const uint32_t magic = read_word(in);
    header->command_count = read_word(in);
    header->joint_count = read_word(in);
    return !in->failed && magic == MAGIC && header->command_count <= in->bytes_left / 4 &&
           header->joint_count <= header->command_count;
}

static command_handle read_earlier_handle(runner *run) {
    const uint32_t command = read_below(&run->in, run->output->finished);
    return run->in.failed ? (command_handle){0} : run->output->handles[command];
}

static cairn_frame read_frame(reader *in) {
    cairn_frame frame;
    frame.position = read_vec3(in);
    frame.rotation = read_quat(in);
    return frame;
}

/// A NaN leaves a setting as it is.
static double read_setting(reader *in, double present) {
    const double value = read_double(in);
    return isnan(value) ? present : value;
}

static uint32_t read_whole_setting(reader *in, uint32_t present) {
    const double value = read_setting(in, present);
    if (value >= 0 && value <= UINT32_MAX) return (uint32_t)value;
    in->failed = true;
    return present;
}

static void read_solver_settings(reader *in, cairn_solver_settings *solver) {
    solver->substeps = read_whole_setting(in, solver->substeps);
    solver->iterations = read_whole_setting(in, solver->iterations);
    solver->adaptive = read_whole_setting(in, solver->adaptive) != 0;
    solver->warm_starting = read_whole_setting(in, solver->warm_starting) != 0;
    solver->contact_frequency = (float)read_setting(in, solver->contact_frequency);
    solver->contact_damping_ratio = (float)read_setting(in, solver->contact_damping_ratio);
    solver->baumgarte = (float)read_setting(in, solver->baumgarte);
}

static cairn_result run_settings(runner *run) {
    reader *in = &run->in;
    cairn_world_settings settings = cairn_world_get_settings(run->world);
    settings.gravity.x = (float)read_setting(in, settings.gravity.x);
    settings.gravity.y = (float)read_setting(in, settings.gravity.y);
    settings.gravity.z = (float)read_setting(in, settings.gravity.z);
    settings.time_step = read_setting(in, settings.time_step);
    settings.max_steps_due = read_whole_setting(in, settings.max_steps_due);
    settings.sleep = read_whole_setting(in, settings.sleep) != 0;
    settings.continuous = (cairn_continuous)read_whole_setting(in, settings.continuous);
    settings.broad_phase = (cairn_broad_phase)read_whole_setting(in, settings.broad_phase);
    read_solver_settings(in, &settings.solver);
    return in->failed ? COMMANDS_MALFORMED : cairn_world_set_settings(run->world, &settings);
}

/// Gives a number to something that the world already has.
static cairn_result run_existing(runner *run, command_handle *handle) {
    read_into(&run->in, handle, sizeof *handle);
    return run->in.failed ? COMMANDS_MALFORMED : CAIRN_OK;
}

static cairn_result run_shape(runner *run, cairn_shape_id *shape) {
    reader *in = &run->in;
    cairn_shape_def def = {0};
    def.type = (cairn_shape_type)read_word(in);
    def.radius = read_float(in);
    def.height = read_float(in);
    def.size = read_vec3(in);
    def.point_count = read_word(in);
    def.triangle_count = read_word(in);
    def.points = read_array(in, def.point_count, sizeof(cairn_vec3));
    def.indices = read_array(in, def.triangle_count, 3 * sizeof(uint32_t));
    return in->failed ? COMMANDS_MALFORMED : cairn_shape_create(run->world, &def, shape);
}

static cairn_collider_def read_collider(runner *run) {
    reader *in = &run->in;
    cairn_collider_def def = cairn_collider_def_default();
    def.shape = read_earlier_handle(run).shape;
    def.position = read_vec3(in);
    def.rotation = read_quat(in);
    def.density = read_float(in);
    def.surface.material.friction = read_float(in);
    def.surface.material.restitution = read_float(in);
    def.surface.material.rolling_resistance = read_float(in);
    return def;
}

static cairn_body_def read_body(reader *in) {
    cairn_body_def def = cairn_body_def_default();
    def.type = (cairn_body_type)read_word(in);
    def.position = read_position(in);
    def.rotation = read_quat(in);
    def.velocity = read_vec3(in);
    def.angular_velocity = read_vec3(in);
    def.mass = read_float(in);
    def.linear_damping = read_float(in);
    def.angular_damping = read_float(in);
    def.gravity_scale = read_float(in);
    def.enabled = read_flag(in);
    def.collider_count = read_word(in);
    return def;
}

static cairn_result run_body(runner *run, cairn_body_id *body) {
    cairn_body_def def = read_body(&run->in);
    if (def.collider_count == 0 || def.collider_count > run->in.bytes_left / COLLIDER_BYTES) {
        return COMMANDS_MALFORMED;
    }
    cairn_collider_def *colliders = calloc(def.collider_count, sizeof *colliders);
    if (!colliders) return CAIRN_NO_MEMORY;
    for (uint32_t i = 0; i < def.collider_count; ++i) colliders[i] = read_collider(run);
    def.colliders = colliders;
    const cairn_result result =
        run->in.failed ? COMMANDS_MALFORMED : cairn_body_create(run->world, &def, body);
    free(colliders);
    return result;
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

static cairn_result run_joint(runner *run, cairn_joint_id *joint) {
    cairn_joint_def def = cairn_joint_def_default();
    def.type = (cairn_joint_type)read_word(&run->in);
    def.body_a = read_earlier_handle(run).body;
    def.body_b = read_earlier_handle(run).body;
    def.collide_connected = read_flag(&run->in);
    const cairn_result result = read_joint_frames(run, &def);
    if (run->in.failed || run->joints_left == 0) return COMMANDS_MALFORMED;
    if (result != CAIRN_OK) return result;
    --run->joints_left;
    *run->next_frame++ = def.frame_a;
    *run->next_frame++ = def.frame_b;
    return cairn_joint_create(run->world, &def, joint);
}

static cairn_result run_command(runner *run, command_handle *handle) {
    *handle = (command_handle){0};
    switch (read_word(&run->in)) {
    case RUN_SETTINGS:
        return run_settings(run);
    case RUN_EXISTING:
        return run_existing(run, handle);
    case RUN_SHAPE:
        return run_shape(run, &handle->shape);
    case RUN_BODY:
        return run_body(run, &handle->body);
    case RUN_JOINT:
        return run_joint(run, &handle->joint);
    default:
        return COMMANDS_MALFORMED;
    }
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
    run.next_frame = output->frames;
    run.joints_left = header.joint_count;
    for (; output->finished < header.command_count; ++output->finished) {
        const cairn_result result = run_command(&run, &output->handles[output->finished]);
        if (result != CAIRN_OK) return result;
    }
    return CAIRN_OK;
}
