// The queries that JavaScript can make. src/query/exports.ts has the other side.
#include "cairn/cairn.h"
#include "exchange.h"

/// Takes origin, direction and reach. Gives the body's slot (-1 for none), distance, point, normal.
cairn_result EXPORT(world_raycast)(const cairn_world *world) {
    const cairn_ray ray = {take_position(0), take_vec3(3), (float)exchange[6]};
    cairn_ray_hit hit = {0};
    const cairn_result result = cairn_world_raycast(world, &ray, &hit);
    exchange[0] = hit.body.index == 0 && hit.body.generation == 0 ? -1.0 : hit.body.index;
    exchange[1] = hit.distance;
    put_position(2, hit.point);
    put_vec3(5, hit.normal);
    return result;
}
