#include "world/surfaces.h"

#include "math/double3.h"
#include "world/check.h"
#include "world/ends.h"
#include "world/pairs.h"
#include "world/sleep.h"

cairn_result check_surface(cairn_surface *surface) {
    const cairn_material *m = &surface->material;
    TRY(check_not_negative(m->friction));
    TRY(check_not_negative(m->static_friction));
    TRY(check_range(m->restitution, 0, 1));
    TRY(check_not_negative(m->rolling_resistance));
    TRY(check_range(m->friction_combine, CAIRN_COMBINE_DEFAULT, CAIRN_COMBINE_AVERAGE));
    TRY(check_range(m->restitution_combine, CAIRN_COMBINE_DEFAULT, CAIRN_COMBINE_AVERAGE));
    TRY(check_vector(m->surface_velocity));
    TRY(check_vector(surface->one_way));
    const double3 side = double3_from(surface->one_way);
    if (fabs(double3_length_squared(side) - 1) > 4 * FLT_EPSILON) {
        surface->one_way = double3_round(double3_normalize(side));
    }
    return CAIRN_OK;
}

static cairn_result find_child(const cairn_world *world, cairn_body_id id, uint32_t child,
                               uint32_t *out_collider) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    EACH_COLLIDER(own, world, id.index) {
        *out_collider = own;
        if (world->colliders.items[own].child == child) return CAIRN_OK;
    }
    return CAIRN_BAD_INDEX;
}

cairn_result cairn_body_get_surface(const cairn_world *world, cairn_body_id id, uint32_t child,
                                    cairn_surface *out_surface) {
    uint32_t first;
    TRY(find_child(world, id, child, &first));
    *out_surface = world->colliders.items[first].surface;
    return CAIRN_OK;
}

cairn_result cairn_body_set_surface(cairn_world *world, cairn_body_id id, uint32_t child,
                                    const cairn_surface *surface) {
    uint32_t first;
    cairn_surface checked = *surface;
    TRY(find_child(world, id, child, &first));
    TRY(check_surface(&checked));
    body_wake(world, id.index);
    body_wake_neighbors(world, id.index);

    collider *colliders = world->colliders.items;
    const cairn_surface old = colliders[first].surface;
    const bool meets_others = old.sensor != checked.sensor ||
                              old.filter.group != checked.filter.group ||
                              old.filter.mask != checked.filter.mask;
    if (meets_others && world->bodies.items[id.index].is_enabled) pairs_forget_of(world, id.index);
    for (uint32_t i = first; i != NONE && colliders[i].child == child; i = colliders[i].next) {
        world->sensor_count += (uint32_t)checked.sensor - (uint32_t)old.sensor;
        colliders[i].surface = checked;
    }
    pairs_refresh_of(world, id.index);
    return CAIRN_OK;
}
