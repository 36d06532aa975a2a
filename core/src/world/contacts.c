#include "world/contacts.h"

#include "world/pair_update.h"
#include "world/pairs.h"
#include "world/sleep.h"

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
    ARRAY_RELEASE(heap, &world->updated_pairs);
}

static bool ready_workers(cairn_world *world) {
    const uint32_t count = jobs_worker_count(world->jobs);
    const size_t links = links_to_expect(world->contact_count, world->awake_count);
    if (!ARRAY_RESERVE(&world->allocator, &world->pair_workers, count) ||
        !ARRAY_RESERVE(&world->allocator, &world->links, links))
        return false;
    while (world->pair_workers.count < count) {
        world->pair_workers.items[world->pair_workers.count++] = (pair_worker){0};
    }
    for (uint32_t i = 0; i < count; ++i) {
        pair_worker *worker = &world->pair_workers.items[i];
        worker->notes.count = worker->fresh.count = 0;
        if (!ARRAY_RESERVE(&world->allocator, &worker->notes, links / count)) return false;
        worker->narrow.searches = (cairn_search_counts){0};
        worker->is_out_of_memory = false;
    }
    return true;
}

/// Takes the active pairs that this step has not yet updated.
static bool cut_tasks(cairn_world *world, bool is_first_walk) {
    const cairn_allocator *heap = &world->allocator;
    const bitset *active = &world->active_pairs;
    world->pair_tasks.count = 0;
    if (!ARRAY_RESERVE(heap, &world->pair_tasks, active->count) ||
        !ARRAY_RESERVE(heap, &world->updated_pairs, active->count)) {
        return false;
    }
    uint64_t *updated = world->updated_pairs.items;
    for (uint32_t word = 0, used = 0; word < active->count; ++word) {
        const uint64_t done = is_first_walk ? 0 : updated[word], due = active->items[word] & ~done;
        updated[word] = done | due;
        if (due == 0) continue;
        pair_task *task = &world->pair_tasks.items[used / TASK_WORDS];
        if (used % TASK_WORDS == 0) *task = (pair_task){0};
        task->members[used % TASK_WORDS] = due;
        task->first_pairs[used % TASK_WORDS] = 64 * word;
        world->pair_tasks.count = used++ / TASK_WORDS + 1;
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
    for (int word = 0; word < TASK_WORDS; ++word) {
        for (uint64_t left = task->members[word]; left != 0; left &= left - 1) {
            const uint32_t id = task->first_pairs[word] + lowest_bit(left);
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
    pair *p = pair_at(world, note.pair);
    if (!chunk_pool_reserve(&world->manifolds, &world->allocator, 1, sizeof(manifold))) {
        p->is_reusable = false;
        return false;
    }
    const uint32_t index = chunk_pool_take(&world->manifolds, sizeof(manifold));
    manifold *m = manifold_at(&world->manifolds, index);
    *m = worker->fresh.items[note.link.index];
    m->next = p->first_manifold;
    p->first_manifold = note.link.index = index;
    return add_link(world, note.link);
}

static bool follow_note(cairn_world *world, const pair_worker *worker, const pair_note *note) {
    if (note->kind == NOTE_CONTACT) return add_link(world, note->link);
    if (note->kind == NOTE_NEW_CONTACT) return add_manifold(world, worker, *note);
    if (note->kind == NOTE_WATCH)
        return ARRAY_PUSH(&world->allocator, &world->watched_pairs, note->pair);
    if (note->kind == NOTE_DROP) {
        chunk_pool_give_back(&world->manifolds, note->link.index, sizeof(manifold));
    } else if (note->kind == NOTE_PARTED) {
        pair_destroy(world, note->pair);
    } else {
        const uint32_t *bodies =
            pair_at(world, note->pair)->bodies; // An earlier note may wake one.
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
static bool walk_pairs(cairn_world *world, bool is_first_walk) {
    if (!ready_workers(world) || !cut_tasks(world, is_first_walk)) return false;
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
    world->links.count = world->watched_pairs.count = 0;
    world->searches = (cairn_search_counts){0};

    // Waking an island makes more pairs active. Another walk takes those.
    for (uint32_t awake_before = NONE; world->awake_count != awake_before;) {
        const bool is_first_walk = awake_before == NONE;
        awake_before = world->awake_count;
        if (!walk_pairs(world, is_first_walk)) return false;
    }
    world->contact_count = world->links.count;
    return true;
}
