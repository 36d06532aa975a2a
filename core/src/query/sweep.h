// One convex piece that moves in a straight line, against another that stays.
#pragma once

#include "cairn/query.h"
#include "query/separation.h"

enum { MOST_RAILS = 16 };

/// A plane that the piece starts on, within its skin, and is sliding along or leaving. What lies
/// wholly behind it is not hit: so the piece passes over seams, within a mesh or between bodies.
typedef struct {
    vec3 normal; ///< Away from the piece.
    float gap;   ///< m
} rail;

typedef struct {
    piece mover;
    vec3 direction; ///< Of unit length.
    float skin;     ///< m

    /// The closest in each direction. With more directions than fit, the farthest are let go,
    /// which can only add hits.
    rail rails[MOST_RAILS];
    uint32_t rail_count;
} sweep;

/// m, by how much to grow the mover's bounds so that they meet all that it may hit or slide on.
static inline float sweep_margin(const sweep *s) {
    return s->skin + 2 * PIECE_MARGIN * piece_size(&s->mover);
}

/// Makes a rail of `other`, if it is one. All must be noted before any is swept against.
void sweep_note_rail(sweep *s, const piece *other);

/// Sets the distance, point and normal of the hit, if there is one within `limit` (m), and the gap
/// (m) between the two there, which is less than the skin only at the start.
bool sweep_against(const sweep *s, const piece *other, float limit, cairn_hit *out_hit,
                   float *out_gap);
