// A probe, taken apart into placed shapes.
#pragma once

#include "query/piece.h"
#include "query/search.h"

static inline placed_shape placed_collider(const cairn_world *world, const collider *c) {
    return (placed_shape){
        collider_shape(world, c), c->placement.rotation,
        position_add(world->rigids.items[c->body].center, c->placement.translation)};
}

/// The parts that are left. A copy goes through them again.
typedef struct {
    const cairn_world *home;
    const shape *shape; ///< The only part, until it is taken.
    uint32_t body;      ///< In `home`, or NONE.
    uint32_t next;      ///< Its next collider, or NONE.
    bool has_sensors;   ///< Whether they take part.
    position center;    ///< Of the body's mass, or the shape's origin.
    quat rotation;
} probe_parts;

typedef struct {
    placed_shape place;
    const collider *collider; ///< NULL unless the probe is a body.
} probe_part;

/// Checks the probe.
cairn_result probe_open(const cairn_world *world, const cairn_probe *probe,
                        const cairn_query_filter *filter, probe_parts *out_parts);

bool probe_next(probe_parts *parts, probe_part *out_part);

/// Has the search leave out the probe's own body, and expect a child from each of its parts.
void search_set_probe(search *s, const probe_parts *parts);
