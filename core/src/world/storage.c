#include "world/storage.h"

#include "world/ends.h"

#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the name of a member can have none.
#define AT(member) offsetof(cairn_world, member)
#define ITEMS(kind, member)                                                                        \
    { kind, AT(member), sizeof *((cairn_world *)0)->member.items, AT(member.count) }
#define STATE(member) ITEMS(STORE_ARRAY, member)
#define POOLED(member) STATE(member), STATE(member.free)
#define CHUNKS(member, type)                                                                       \
    { STORE_CHUNKS, AT(member), sizeof(type), AT(member.count) }
#define LINKS(member, owners)                                                                      \
    { STORE_LINKS, AT(member), sizeof(list_links[2]), AT(owners.count) }
#define SCRATCH(member) ITEMS(STORE_SCRATCH, member)
#define SWEEP_AXIS(axis) STATE(axis.ends), STATE(axis.places), STATE(axis.changed)
// NOLINTEND(bugprone-macro-parentheses)

/// An array that is missing here leaks, and tests/core/test_snapshot.c notices that the world grew.
const store WORLD_STORES[] = {
    POOLED(shapes),
    POOLED(colliders),
    STATE(broad_phase.proxies),
    STATE(broad_phase.pool.nodes),
    STATE(broad_phase.pool.marked_ids),
    SWEEP_AXIS(broad_phase.sweep.axes[0]),
    SWEEP_AXIS(broad_phase.sweep.axes[1]),
    SWEEP_AXIS(broad_phase.sweep.axes[2]),
    STATE(broad_phase.sweep.dropped),
    STATE(broad_phase.sweep.entering), // For its room, which a search counts on.
    STATE(broad_phase.sweep.nearby),   // Likewise.
    SCRATCH(broad_phase.branches),
    SCRATCH(broad_phase.spare),
    POOLED(bodies),
    STATE(rigids),
    STATE(awake),
    STATE(movers),
    CHUNKS(pairs, pair),
    LINKS(pair_links, pairs),
    STATE(active_pairs),
    CHUNKS(manifolds, manifold),
    POOLED(joints),
    STATE(joint_mechanics),
    POOLED(joint_axes),
    LINKS(joint_links, joints),
    POOLED(exclusions),
    LINKS(exclusion_links, exclusions),
    STATE(characters),
    STATE(vehicles),
    STATE(events.news),
    STATE(events.woken),
    SCRATCH(events.published),
    SCRATCH(events.keys),
    STATE(matter.breakables),
    STATE(matter.pieces),
    SCRATCH(matter.drafts),
    POOLED(forces.fields),
    SCRATCH(forces.unloaded),
    STATE(poses),
    STATE(last_poses),
    STATE(blended_poses),
    STATE(unblended),
    STATE(moved),
    SCRATCH(parts),
    SCRATCH(new_pairs),
    SCRATCH(watched_pairs),
    SCRATCH(outgrown),
    SCRATCH(awake_list),
    SCRATCH(nearby),
    SCRATCH(links),
    SCRATCH(island_rings),
};

const uint32_t WORLD_STORE_COUNT = sizeof WORLD_STORES / sizeof *WORLD_STORES;

raw_array store_get(const store *s, const cairn_world *world) {
    raw_array array;
    memcpy(&array, (const char *)world + s->offset, sizeof array);
    return array;
}

void store_set(const store *s, cairn_world *world, raw_array array) {
    memcpy((char *)world + s->offset, &array, sizeof array);
}

void stores_release(cairn_world *world) {
    EACH_STORE(s) {
        if (store_is_chunked(s)) {
            chunk_pool_release(store_chunks(s, world), &world->allocator);
        } else {
            memory_release(&world->allocator, store_get(s, world).items);
        }
    }
}
