// The calls on a character.
#include "actors/ground.h"
#include "world/check.h"

cairn_character_def cairn_character_def_default(void) {
    return (cairn_character_def){.step_height = 0.3f,
                                 .slope_limit = (float)(PI / 4),
                                 .snap_distance = 0.3f,
                                 .jump_speed = 5,
                                 .acceleration = 60,
                                 .air_acceleration = 15,
                                 .push_force = 800};
}

cairn_result cairn_character_create(cairn_world *world, cairn_body_id id,
                                    const cairn_character_def *def) {
    const float amounts[] = {def->step_height,  def->snap_distance,    def->jump_speed,
                             def->acceleration, def->air_acceleration, def->push_force};
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; ++i)
        TRY(check_not_negative(amounts[i]));
    TRY(check_range(def->slope_limit, 0, 1.5));
    TRY(actor_create(world, id, false));
    character *c = character_of(world, id);
    c->def = *def;
    character_place(world, c);
    return CAIRN_OK;
}

cairn_result cairn_character_set_input(cairn_world *world, cairn_body_id id,
                                       cairn_character_input input) {
    character *c = character_of(world, id);
    if (!c) return CAIRN_STALE_HANDLE;
    TRY(check_vector(input.velocity));
    c->wanted = input.velocity;
    c->jumps = input.jump;
    return CAIRN_OK;
}

cairn_result cairn_character_get_state(const cairn_world *world, cairn_body_id id,
                                       cairn_character_state *out_state) {
    const character *c = character_of(world, id);
    if (!c) return CAIRN_STALE_HANDLE;
    *out_state = (cairn_character_state){.def = c->def, .input = {c->wanted, c->jumps != 0}};
    if (!foothold_exists(world, &c->ground)) return CAIRN_OK;
    out_state->ground = c->ground.body;
    out_state->ground_normal = c->ground.normal;
    out_state->ground_velocity = c->carried;
    return CAIRN_OK;
}
