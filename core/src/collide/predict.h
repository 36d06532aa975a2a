// The contact that a step needs: what touches now, and what will before the step is over.
#pragma once

#include "cairn/world.h"
#include "collide/manifold.h"

/// Bodies nearer than this share of their size get a contact, whatever their velocities.
#define CONTACT_MARGIN 0.04f

/// 1/s. Stopping a body that closes slower than this times its size does no harm.
#define CREEP 1e-3f

typedef struct {
    float time_step; ///< s
    float fall;      ///< m, added to every margin: how far gravity can take a body in a step.
    cairn_continuous continuous;
    vec3 gravity; ///< m/s²
} contact_rules;

static inline float contact_margin(const contact_rules *rules, float size) {
    return CONTACT_MARGIN * size + rules->fall;
}

/// s, how far ahead contacts are made.
static inline float contact_lookahead(const contact_rules *rules) {
    const bool speculates = rules->continuous == CAIRN_CONTINUOUS_AUTO ||
                            rules->continuous == CAIRN_CONTINUOUS_SPECULATIVE;
    return speculates ? rules->time_step : 0;
}

/// False when the step needs no contact. Gaps are always those of the present, from which the
/// patch closes at its points' present speeds.
bool predict_touch(encounter *e, const contact_rules *rules, manifold_list previous,
                   touch *out_touch);

/// A convex pair that turns fast may touch somewhere else as well before the step is over: where
/// its `first` touch would let it sink in. False when it does not.
bool predict_next_touch(encounter *e, const contact_rules *rules, const touch *first,
                        touch *out_touch);
