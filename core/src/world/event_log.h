// What a world keeps for its events.
#pragma once

#include "base/memory.h"
#include "cairn/events.h"

/// A change to one pair of colliders. Those of a step, taken together, give the bodies' events.
typedef struct {
    cairn_body_id bodies[2]; ///< In the order of an event.
    uint32_t children[2];
    cairn_event_type type;
    uint32_t pair; ///< Where the details of a beginning or a hit are.
} pair_news;

/// All zeros is an empty one.
typedef struct {
    ARRAY(pair_news) news;      ///< Since the last step.
    ARRAY(cairn_body_id) woken; ///< Likewise.
    bool has_lost_news;

    ARRAY(cairn_event) published;
    bool is_incomplete, is_kept;
    ARRAY(uint64_t) keys; ///< Working memory.
} event_log;
