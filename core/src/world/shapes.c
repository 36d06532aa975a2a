#include "world/shapes.h"

#include "world/check.h"

cairn_result cairn_shape_create(cairn_world *world, const cairn_shape_def *def,
                                cairn_shape_id *out_shape) {
    if (!POOL_RESERVE(&world->allocator, &world->shapes, 1)) return CAIRN_NO_MEMORY;
    shape made;
    TRY(shape_create(&world->allocator, def, &made));
    const bool is_new = world->shapes.free.count == 0;
    const uint32_t index = POOL_TAKE(&world->shapes);
    shape_slot *slot = &world->shapes.items[index];
    *slot = (shape_slot){made, is_new ? 1 : slot->generation + 1, 1, true};
    *out_shape = (cairn_shape_id){index, slot->generation};
    return CAIRN_OK;
}

void shape_drop_user(cairn_world *world, uint32_t index) {
    shape_slot *slot = &world->shapes.items[index];
    if (--slot->users > 0) return;
    shape_destroy(&world->allocator, &slot->shape);
    POOL_GIVE_BACK(&world->shapes, index);
}

cairn_result cairn_shape_release(cairn_world *world, cairn_shape_id id) {
    if (!shape_exists(world, id) || !world->shapes.items[id.index].is_held) {
        return CAIRN_STALE_HANDLE;
    }
    world->shapes.items[id.index].is_held = false;
    shape_drop_user(world, id.index);
    return CAIRN_OK;
}
