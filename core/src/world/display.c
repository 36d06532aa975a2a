#include "world/display.h"

#include "world/check.h"

bool display_reserve(cairn_world *world, size_t limit) {
    const cairn_allocator *heap = &world->allocator;
    return ARRAY_RESERVE(heap, &world->last_poses, limit) &&
           ARRAY_RESERVE(heap, &world->moved, limit) &&
           bitset_reserve(&world->unblended, heap, limit) &&
           ARRAY_RESERVE(heap, &world->blended_poses, limit) &&
           ARRAY_RESERVE(heap, &world->poses, limit);
}

static display_pose pose_of(vec3 p, quat q) {
    return (display_pose){{p.x, p.y, p.z, q.x, q.y, q.z, q.w}};
}
static vec3 pose_position(const display_pose *p) {
    return (vec3){p->values[0], p->values[1], p->values[2]};
}
static quat pose_rotation(const display_pose *p) {
    return (quat){p->values[3], p->values[4], p->values[5], p->values[6]};
}

static display_pose present_pose(const cairn_world *world, uint32_t index) {
    const body *b = &world->bodies.items[index];
    return pose_of(position_round(b->origin), b->rotation);
}

void display_move(cairn_world *world, uint32_t index) {
    world->last_poses.items[index] = world->poses.items[index];
    world->poses.items[index] = present_pose(world, index);
}

void display_amend(cairn_world *world, uint32_t index) {
    world->poses.items[index] = present_pose(world, index);
}

void display_set(cairn_world *world, uint32_t index) {
    world->poses.count = world->last_poses.count = world->blended_poses.count = world->bodies.count;
    world->poses.items[index] = world->last_poses.items[index] = world->blended_poses.items[index] =
        present_pose(world, index);
    bitset_add(&world->unblended, index);
}

static bool poses_equal(const display_pose *a, const display_pose *b) {
    bool equal = true;
    for (int i = 0; i < CAIRN_TRANSFORM_STRIDE; ++i) equal &= a->values[i] == b->values[i];
    return equal;
}

void cairn_world_interpolate(cairn_world *world, float fraction) {
    const float t = fraction < 1 ? float_max(fraction, 0) : 1;
    world->moved.count = 0;
    BITSET_EACH(slot, &world->unblended) {
        const display_pose *from = &world->last_poses.items[slot], *to = &world->poses.items[slot];
        const bool is_still = poses_equal(from, to);
        world->blended_poses.items[slot] =
            is_still || t == 1 ? *to
                               : pose_of(vec3_lerp(pose_position(from), pose_position(to), t),
                                         quat_blend(pose_rotation(from), pose_rotation(to), t));
        world->moved.items[world->moved.count++] = slot;
        if (is_still) bitset_remove(&world->unblended, slot);
    }
}

cairn_world_buffers cairn_world_get_buffers(const cairn_world *world) {
    return (cairn_world_buffers){(const float *)world->poses.items,
                                 (const float *)world->blended_poses.items, world->poses.count,
                                 world->moved.items, world->moved.count};
}

cairn_result cairn_world_accumulate(cairn_world *world, double seconds, uint32_t *out_steps,
                                    float *out_fraction) {
    TRY(check_range(seconds, 0, DBL_MAX));
    const double time_step = world->settings.time_step;
    // A frame of exactly one step must take one, however the sum happens to round.
    const double due = (world->unspent_time + seconds) / time_step + 1e-9;
    const bool is_behind = due >= (double)world->settings.max_steps_due + 1;
    *out_steps = is_behind ? world->settings.max_steps_due : (uint32_t)due;
    const double left = is_behind ? 0 : world->unspent_time + seconds - *out_steps * time_step;
    world->unspent_time = left > 0 ? left : 0;
    *out_fraction = (float)(world->unspent_time / time_step);
    return CAIRN_OK;
}
