// What one worker keeps while it updates pairs.
#pragma once

#include "collide/narrow_phase.h"
#include "solve/problem.h"

/// Workers change only their own pairs and manifolds. Whatever else follows from that is noted, and
/// done afterwards in the order of the pairs.
typedef enum {
    NOTE_CONTACT,     ///< The link's manifold takes part in the step.
    NOTE_NEW_CONTACT, ///< Likewise, once it has moved from `fresh` into the pool.
    NOTE_DROP,        ///< The link's manifold is no longer used.
    NOTE_PARTED,      ///< The pair's boxes no longer overlap.
    NOTE_WATCH,       ///< It may make an event.
    NOTE_IDLE,        ///< It does not touch, and neither body is awake.
} note_kind;

typedef struct {
    unsigned kind : 3, pair : 29;
    body_link link;
} pair_note;

/// All zeros is an empty one.
typedef struct {
    narrow_scratch narrow;
    ARRAY(pair_note) notes;
    ARRAY(manifold) fresh;
    bool is_out_of_memory;
    char padding[64]; ///< Keeps the next worker's counts off this cache line.
} pair_worker;

/// A task takes this many words of the set of active pairs, not counting empty ones.
enum { TASK_WORDS = 2 };

/// Some pairs, and where their notes are.
typedef struct {
    uint64_t members[TASK_WORDS];
    uint32_t first_pairs[TASK_WORDS]; ///< That the lowest bit of each stands for.
    uint32_t worker, first_note, end_note;
} pair_task;
