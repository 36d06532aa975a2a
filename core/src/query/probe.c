#include "query/probe.h"

#include "world/check.h"
#include "world/ends.h"
#include "world/shapes.h"

/// A sphere, with the least radius and the tolerances of whatever it meets.
static const shape POINT = {.type = CAIRN_SHAPE_SPHERE, .radius = FLT_MIN, .inner_radius = 1};

cairn_probe cairn_probe_default(void) { return (cairn_probe){.rotation = quat_identity()}; }

static bool has_only_sensors(const cairn_world *world, uint32_t index) {
    EACH_COLLIDER(id, world, index) {
        if (!world->colliders.items[id].surface.sensor) return false;
    }
    return true;
}

static void open_body(probe_parts *parts, uint32_t index, bool is_moved, bool counts_sensors) {
    const body *b = &parts->home->bodies.items[index];
    parts->body = index;
    parts->next = b->first_collider;
    parts->has_sensors = counts_sensors || has_only_sensors(parts->home, index);
    if (is_moved) {
        parts->center = position_add(parts->center, quat_rotate(parts->rotation, b->own_center));
    } else {
        parts->center = parts->home->rigids.items[index].center;
        parts->rotation = b->rotation;
    }
}

cairn_result probe_open(const cairn_world *world, const cairn_probe *probe,
                        const cairn_query_filter *filter, probe_parts *out_parts) {
    const cairn_world *home = probe->home ? probe->home : world;
    *out_parts = (probe_parts){.home = home,
                               .body = NONE,
                               .next = NONE,
                               .center = probe->position,
                               .rotation = probe->rotation};
    TRY(check_position(probe->position));
    TRY(check_rotation(&out_parts->rotation));
    const bool has_shape = probe->shape.index || probe->shape.generation;
    if (probe->body.index || probe->body.generation) {
        if (has_shape) return CAIRN_OUT_OF_RANGE;
        if (!body_exists(home, probe->body)) return CAIRN_STALE_HANDLE;
        open_body(out_parts, probe->body.index, probe->is_moved, filter && filter->sensors);
        return CAIRN_OK;
    }
    if (has_shape && !shape_exists(home, probe->shape)) return CAIRN_STALE_HANDLE;
    out_parts->shape = has_shape ? &home->shapes.items[probe->shape.index].shape : &POINT;
    return CAIRN_OK;
}

bool probe_next(probe_parts *parts, probe_part *out_part) {
    if (parts->shape) {
        *out_part =
            (probe_part){{parts->shape, mat3_from_quat(parts->rotation), parts->center}, NULL};
        parts->shape = NULL;
        return true;
    }
    while (parts->next != NONE) {
        const collider *c = &parts->home->colliders.items[parts->next];
        parts->next = c->next;
        if (c->surface.sensor && !parts->has_sensors) continue;
        const position origin =
            position_add(parts->center, quat_rotate(parts->rotation, c->position));
        const mat3 axes = mat3_from_quat(quat_mul(parts->rotation, c->rotation));
        *out_part = (probe_part){{collider_shape(parts->home, c), axes, origin}, c};
        return true;
    }
    return false;
}

void search_set_probe(search *s, const probe_parts *parts) {
    if (parts->body == NONE) return;
    if (parts->home == s->world) s->own_body = parts->body;
    s->may_repeat = parts->home->colliders.items[parts->next].next != NONE;
}
