// Commands that make a body, or change what it is made of.
#include "runner.h"

#include <stdlib.h>

/// A shape's number, a frame, a density and a surface.
#define COLLIDER_BYTES 96u

static cairn_surface read_surface(reader *in) {
    cairn_surface surface;
    surface.material.friction = read_float(in);
    surface.material.static_friction = read_float(in);
    surface.material.restitution = read_float(in);
    surface.material.rolling_resistance = read_float(in);
    surface.material.friction_combine = (cairn_combine)read_word(in);
    surface.material.restitution_combine = (cairn_combine)read_word(in);
    surface.material.surface_velocity = read_vec3(in);
    surface.filter.group = read_word(in);
    surface.filter.mask = read_word(in);
    surface.sensor = read_flag(in);
    surface.one_way = read_vec3(in);
    return surface;
}

static cairn_collider_def read_collider(runner *run) {
    reader *in = &run->in;
    cairn_collider_def def = cairn_collider_def_default();
    def.shape = read_earlier_handle(run).shape;
    def.position = read_vec3(in);
    def.rotation = read_quat(in);
    def.density = read_float(in);
    def.surface = read_surface(in);
    return def;
}

/// Reads the type, mass and colliders into `def`. Then it creates a body, or redefines `existing`.
static cairn_result define(runner *run, cairn_body_def *def, const cairn_body_id *existing) {
    reader *in = &run->in;
    def->type = (cairn_body_type)read_word(in);
    def->mass = read_float(in);
    def->distribution.has_center = read_flag(in);
    def->distribution.center = read_vec3(in);
    def->distribution.inertia = read_vec3(in);
    def->distribution.inertia_rotation = read_quat(in);
    const uint32_t count = read_word(in);
    if (count == 0 || count > in->bytes_left / COLLIDER_BYTES) return COMMANDS_MALFORMED;

    cairn_collider_def *colliders = calloc(count, sizeof *colliders);
    if (!colliders) return CAIRN_NO_MEMORY;
    for (uint32_t i = 0; i < count; ++i) colliders[i] = read_collider(run);
    def->colliders = colliders;
    def->collider_count = count;
    cairn_result result = COMMANDS_MALFORMED;
    if (!in->failed) {
        result = existing ? cairn_body_redefine(run->world, *existing, def)
                          : cairn_body_create(run->world, def, &run->made->body);
    }
    free(colliders);
    return result;
}

cairn_result run_body(runner *run) {
    reader *in = &run->in;
    cairn_body_def def = cairn_body_def_default();
    def.position = read_position(in);
    def.rotation = read_quat(in);
    def.velocity = read_vec3(in);
    def.angular_velocity = read_vec3(in);
    def.linear_damping = read_float(in);
    def.angular_damping = read_float(in);
    def.gravity_scale = read_float(in);
    def.locks = read_word(in);
    def.enabled = read_flag(in);
    return define(run, &def, NULL);
}

cairn_result run_redefinition(runner *run) {
    const cairn_body_id body = read_earlier_handle(run).body;
    cairn_body_def def = cairn_body_def_default();
    return define(run, &def, &body);
}

cairn_result run_surface(runner *run) {
    const cairn_body_id body = read_earlier_handle(run).body;
    const uint32_t child = read_word(&run->in);
    const cairn_surface surface = read_surface(&run->in);
    if (run->in.failed) return COMMANDS_MALFORMED;
    return cairn_body_set_surface(run->world, body, child, &surface);
}
