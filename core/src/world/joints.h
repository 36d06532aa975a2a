// A world's joints.
#pragma once

#include "world/world.h"

/// Adds the joints of the bodies in the awake list to the links. False when there is no memory.
bool joints_list(cairn_world *world);

void joints_destroy_of(cairn_world *world, uint32_t index);

/// After a body has been given a new centre of mass, or new principal axes.
void joints_follow_mass_of(cairn_world *world, uint32_t index);

/// Destroys those that the solver has broken, with an event for each.
void joints_remove_broken(cairn_world *world);

/// Forgets a joint's forces, which would otherwise start the next step.
void joint_unload(cairn_world *world, uint32_t id);

static inline bool joint_exists(const cairn_world *world, cairn_joint_id id) {
    return id.index < world->joints.count && world->joints.items[id.index].is_live &&
           world->joints.items[id.index].generation == id.generation;
}

/// A joint's body, or no body for the world.
static inline cairn_body_id joint_body_id(const cairn_world *world, const joint *j, int side) {
    return j->bodies[side] == NONE ? (cairn_body_id){0} : body_id_of(world, j->bodies[side]);
}

#define EACH_JOINT_AXIS(id, world, index)                                                          \
    for (uint32_t id = (world)->joint_mechanics.items[index].first_axis; (id) != NONE;             \
         (id) = (world)->joint_axes.items[id].next)
