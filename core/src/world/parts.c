#include "world/parts.h"

#include "world/check.h"
#include "world/shapes.h"
#include "world/surfaces.h"

static cairn_result check_child(const cairn_world *world, cairn_collider_def c,
                                cairn_body_type type) {
    if (!shape_exists(world, c.shape)) return CAIRN_STALE_HANDLE;
    TRY(check_offset(c.position));
    TRY(check_rotation(&c.rotation));
    TRY(check_range(c.density, CAIRN_MIN_MASS, CAIRN_MAX_MASS));
    TRY(check_surface(&c.surface));
    const bool is_ground = world->shapes.items[c.shape.index].is_ground;
    return is_ground && type == CAIRN_BODY_DYNAMIC ? CAIRN_WRONG_BODY_TYPE : CAIRN_OK;
}

static cairn_result add_part(cairn_world *world, body_part part) {
    return ARRAY_PUSH(&world->allocator, &world->parts, part) ? CAIRN_OK : CAIRN_NO_MEMORY;
}

static cairn_result add_child(cairn_world *world, body_part whole, bool is_solid) {
    const shape_slot *slot = &world->shapes.items[whole.shape];
    if (!is_solid || !slot->shape.mesh || slot->is_ground) return add_part(world, whole);
    TRY(shape_decompose(world, whole.shape));
    const shape_slot *slots = world->shapes.items;
    const float density = whole.density * slots[whole.shape].piece_density;
    for (uint32_t i = slots[whole.shape].first_piece; i != NONE; i = slots[i].next_piece) {
        TRY(add_part(world, (body_part){i, whole.child, density}));
    }
    return CAIRN_OK;
}

cairn_result parts_list(cairn_world *world, const cairn_body_def *def) {
    TRY(check_range(def->type, CAIRN_BODY_STATIC, CAIRN_BODY_DYNAMIC));
    if (def->collider_count == 0) return CAIRN_OUT_OF_RANGE;
    bool is_all_sensors = true;
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        TRY(check_child(world, def->colliders[i], def->type));
        is_all_sensors &= def->colliders[i].surface.sensor;
    }
    world->parts.count = 0;
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        const cairn_collider_def *c = &def->colliders[i];
        const float density = c->surface.sensor && !is_all_sensors ? 0 : c->density;
        TRY(add_child(world, (body_part){c->shape.index, i, density},
                      c->surface.sensor || def->type == CAIRN_BODY_DYNAMIC));
    }
    return CAIRN_OK;
}
