#include "world/shapes.h"

#include "cairn/decompose.h"
#include "world/check.h"

#include <string.h>

cairn_result cairn_shape_create(cairn_world *world, const cairn_shape_def *def,
                                cairn_shape_id *out_shape) {
    if (!POOL_RESERVE(&world->allocator, &world->shapes, 1)) return CAIRN_NO_MEMORY;
    shape made;
    TRY(shape_create(&world->allocator, def, &made));
    const bool is_new = world->shapes.free.count == 0;
    const uint32_t index = POOL_TAKE(&world->shapes);
    shape_slot *slot = &world->shapes.items[index];
    *slot = (shape_slot){.shape = made,
                         .generation = is_new ? 1 : slot->generation + 1,
                         .users = 1,
                         .is_held = true,
                         .is_ground = def->type == CAIRN_SHAPE_PLANE ||
                                      def->type == CAIRN_SHAPE_HEIGHT_FIELD,
                         .first_piece = NONE,
                         .next_piece = NONE};
    *out_shape = (cairn_shape_id){index, slot->generation};
    return CAIRN_OK;
}

void shared_shape_release(shared_shape *shared) {
    if (!shared || --shared->holders > 0) return;
    const cairn_allocator allocator = shared->allocator;
    shape_destroy(&allocator, &shared->shape);
    memory_release(&allocator, shared);
}

static void let_go(cairn_world *world, shape_slot *slot) {
    if (!slot->shared) shape_destroy(&world->allocator, &slot->shape);
    shared_shape_release(slot->shared);
    slot->shared = NULL;
}

void shapes_let_go(cairn_world *world) {
    for (uint32_t i = 0; i < world->shapes.count; ++i) {
        if (world->shapes.items[i].users > 0) let_go(world, &world->shapes.items[i]);
    }
}

/// True if that was the last.
static bool lose_user(cairn_world *world, uint32_t index) {
    shape_slot *slot = &world->shapes.items[index];
    if (--slot->users > 0) return false;
    let_go(world, slot);
    POOL_GIVE_BACK(&world->shapes, index);
    return true;
}

static void drop_pieces(cairn_world *world, uint32_t index) {
    shape_slot *slots = world->shapes.items;
    for (uint32_t i = slots[index].first_piece; i != NONE; i = slots[i].next_piece)
        lose_user(world, i);
    slots[index].first_piece = NONE;
}

void shape_drop_user(cairn_world *world, uint32_t index) {
    if (lose_user(world, index)) drop_pieces(world, index);
}

cairn_result cairn_shape_release(cairn_world *world, cairn_shape_id id) {
    if (!shape_exists(world, id) || !world->shapes.items[id.index].is_held) {
        return CAIRN_STALE_HANDLE;
    }
    world->shapes.items[id.index].is_held = false;
    shape_drop_user(world, id.index);
    return CAIRN_OK;
}

static cairn_result decompose_mesh(const cairn_allocator *heap, const mesh *m,
                                   cairn_decomposition *out) {
    uint32_t(*corners)[3] = memory_allocate(heap, m->triangle_count, sizeof *corners);
    if (!corners) return CAIRN_NO_MEMORY;
    for (uint32_t i = 0; i < m->triangle_count; ++i) {
        memcpy(corners[i], m->triangles[i].corners, sizeof *corners);
    }
    const cairn_result result = cairn_decompose(m->vertices, m->vertex_count, corners[0],
                                                m->triangle_count, NULL, heap, out);
    memory_release(heap, corners);
    return result;
}

static cairn_result add_pieces(cairn_world *world, uint32_t index, const cairn_decomposition *d) {
    double volume = 0;
    for (uint32_t i = d->hull_count; i-- > 0;) {
        const cairn_shape_def def = {.type = CAIRN_SHAPE_HULL,
                                     .points = &d->points[d->hulls[i].first_point],
                                     .point_count = d->hulls[i].point_count};
        cairn_shape_id id;
        TRY(cairn_shape_create(world, &def, &id));
        shape_slot *whole = &world->shapes.items[index], *piece = &world->shapes.items[id.index];
        piece->is_held = false;
        piece->next_piece = whole->first_piece;
        whole->first_piece = id.index;
        volume += shape_mass(&piece->shape).mass;
    }
    shape_slot *slots = world->shapes.items;
    slots[index].piece_density = d->volume > 0 ? (float)(d->volume / volume) : 1;
    for (uint32_t i = slots[index].first_piece; i != NONE; i = slots[i].next_piece) {
        slots[i].piece_density = slots[index].piece_density;
    }
    return CAIRN_OK;
}

cairn_result shape_decompose(cairn_world *world, uint32_t index) {
    if (world->shapes.items[index].first_piece != NONE) return CAIRN_OK;
    cairn_decomposition pieces;
    TRY(decompose_mesh(&world->allocator, world->shapes.items[index].shape.mesh, &pieces));
    const cairn_result result = add_pieces(world, index, &pieces);
    cairn_decomposition_release(&pieces);
    if (result != CAIRN_OK) drop_pieces(world, index);
    return result;
}
