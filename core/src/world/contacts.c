#include "world/contacts.h"

#include "world/pair_update.h"
#include "world/pairs.h"
#include "world/sleep.h"

/// A task takes this many words of the set of active pairs, not counting empty ones.
enum { TASK_WORDS = 2 };

void contacts_release(cairn_world *world) {
    const cairn_allocator *heap = &world->allocator;
    for (uint32_t i = 0; i < world->pair_workers.count; ++i) {
        pair_worker *worker = &world->pair_workers.items[i];
        narrow_scratch_destroy(&worker->narrow, heap);
        ARRAY_RELEASE(heap, &worker->notes);
        ARRAY_RELEASE(heap, &worker->fresh);
    }
    ARRAY_RELEASE(heap, &world->pair_workers);
    ARRAY_RELEASE(heap, &world->pair_tasks);
}

static bool ready_workers(cairn_world *world) {
    const uint32_t count = jobs_worker_count(world->jobs);
    if (!ARRAY_RESERVE(&world->allocator, &world->pair_workers, count)) return false;
    while (world->pair_workers.count < count) {
        world->pair_workers.items[world->pair_workers.count++] = (pair_worker){0};
    }
    for (uint32_t i = 0; i < count; ++i) {
        pair_worker *worker = &world->pair_workers.items[i];
        worker->notes.count = worker->fresh.count = 0;
        worker->narrow.searches = (cairn_search_counts){0};
        worker->is_out_of_memory = false;
    }
    return true;
}

static bool cut_tasks(cairn_world *world) {
    const bitset *active = &world->active_pairs;
    world->pair_tasks.count = 0;
    if (!ARRAY_RESERVE(&world->allocator, &world->pair_tasks, active->count)) return false;
    for (uint32_t word = 0, used = 0; word < active->count; ++word) {
        if (active->items[word] == 0) continue;
        if (used++ % TASK_WORDS == 0)
            world->pair_tasks.items[world->pair_tasks.count++].first_pair = 64 * word;
        world->pair_tasks.items[world->pair_tasks.count - 1].end_pair = 64 * (word + 1);
    }
    return true;
}

static void update_pairs(void *context, uint32_t index, uint32_t worker_index) {
    cairn_world *world = context;
    const contact_rules rules = world_contact_rules(world);
    pair_worker *worker = &world->pair_workers.items[worker_index];
    pair_task *task = &world->pair_tasks.items[index];
    task->worker = worker_index;
    task->first_note = worker->notes.count;
    for (uint32_t first = task->first_pair; first < task->end_pair; first += 64) {
        for (uint64_t left = world->active_pairs.items[first / 64]; left != 0; left &= left - 1) {
            const uint32_t id = first + lowest_bit(left);
            if (world->pairs.items[id].last_update == world->update_count) continue;
            if (!pair_update(world, worker, id, &rules)) worker->is_out_of_memory = true;
        }
    }
    task->end_note = worker->notes.count;
}

static bool add_link(cairn_world *world, body_link link) {
    if (link.moves_a && !body_is_awake(world, link.body_a)) body_wake(world, link.body_a);
    if (link.moves_b && !body_is_awake(world, link.body_b)) body_wake(world, link.body_b);
    return ARRAY_PUSH(&world->allocator, &world->links, link);
}

static bool add_manifold(cairn_world *world, const pair_worker *worker, pair_note note) {
    pair *p = &world->pairs.items[note.pair];
    if (!POOL_RESERVE(&world->allocator, &world->manifolds, 1)) {
        p->findings.is_reusable = false;
        return false;
    }
    const uint32_t index = POOL_TAKE(&world->manifolds);
    world->manifolds.items[index] = worker->fresh.items[note.link.index];
    world->manifolds.items[index].next = p->first_manifold;
    p->first_manifold = note.link.index = index;
    return add_link(world, note.link);
}

static bool follow_note(cairn_world *world, const pair_worker *worker, const pair_note *note) {
    if (note->kind == NOTE_CONTACT) return add_link(world, note->link);
    if (note->kind == NOTE_NEW_CONTACT) return add_manifold(world, worker, *note);
    if (note->kind == NOTE_DROP) {
        POOL_GIVE_BACK(&world->manifolds, note->link.index);
    } else if (note->kind == NOTE_PARTED) {
        pair_destroy(world, note->pair);
    } else {
        const uint32_t *bodies =
            world->pairs.items[note->pair].bodies; // An earlier note may wake one.
        if (!body_is_awake(world, bodies[0]) && !body_is_awake(world, bodies[1])) {
            bitset_remove(&world->active_pairs, note->pair);
        }
    }
    return true;
}

static void count_searches(cairn_search_counts *total, cairn_search_counts more) {
    total->gjk_searches += more.gjk_searches;
    total->gjk_iterations += more.gjk_iterations;
    total->epa_searches += more.epa_searches;
    total->epa_iterations += more.epa_iterations;
}

/// Follows every note even when memory runs out, so that no manifold is left without an owner.
static bool walk_pairs(cairn_world *world) {
    if (!ready_workers(world) || !cut_tasks(world)) return false;
    jobs_run(world->jobs, update_pairs, world, world->pair_tasks.count);
    bool is_whole = true;
    for (uint32_t i = 0; i < world->pair_tasks.count; ++i) {
        const pair_task task = world->pair_tasks.items[i];
        const pair_worker *worker = &world->pair_workers.items[task.worker];
        for (uint32_t note = task.first_note; note < task.end_note; ++note) {
            is_whole &= follow_note(world, worker, &worker->notes.items[note]);
        }
    }
    for (uint32_t i = 0; i < jobs_worker_count(world->jobs); ++i) {
        is_whole &= !world->pair_workers.items[i].is_out_of_memory;
        count_searches(&world->searches, world->pair_workers.items[i].narrow.searches);
    }
    return is_whole;
}

bool contacts_update(cairn_world *world) {
    world->links.count = 0;
    world->searches = (cairn_search_counts){0};
    ++world->update_count;
    // Waking an island makes more pairs active. Another walk takes those.
    uint32_t awake_before;
    do {
        awake_before = world->awake_count;
        if (!walk_pairs(world)) return false;
    } while (world->awake_count != awake_before);
    world->contact_count = world->links.count;
    return true;
}
