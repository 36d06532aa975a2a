#include "query/sweep.h"

#include "math/double3.h"

/// rad. To close on a surface at less than this angle is to slide along it.
#define SLIDING 1e-4f

/// A rail hides an overlap of at most this share of the mover's size.
#define SHALLOW 0.1f

enum { MOST_ADVANCES = 32 };

/// Where a triangle's face parts the two as well as the normal that was found, it is the normal.
static void prefer_face(const piece *mover, const piece *other, float tolerance, separation *s) {
    if (!other->is_triangle) return;
    const vec3 face = piece_face_from(mover, other);
    const float gap = pieces_gap_along(mover, other, face);
    if (gap < s->distance - tolerance) return;
    const position on_other = separation_point_b(s);
    *s = (separation){gap, face, position_add(on_other, vec3_scale(face, -gap))};
}

/// Directions within a few degrees of each other mostly share a cell.
static int cell_of(vec3 normal) {
    const vec3 at = vec3_add_scaled(vec3_splat(16.5f), normal, 16);
    return ((int)at.x * 33 + (int)at.y) * 33 + (int)at.z;
}

/// A total order, so that the rails owe nothing to the order in which they are noted.
static bool is_closer(rail a, rail b) {
    if (a.gap != b.gap) return a.gap < b.gap;
    if (a.normal.x != b.normal.x) return a.normal.x < b.normal.x;
    return a.normal.y != b.normal.y ? a.normal.y < b.normal.y : a.normal.z < b.normal.z;
}

static void keep_rail(sweep *s, rail found) {
    uint32_t place = 0; // That of its cell, or else of the farthest.
    bool shares_cell = false;
    for (uint32_t i = 0; i < s->rail_count && !shares_cell; ++i) {
        shares_cell = cell_of(s->rails[i].normal) == cell_of(found.normal);
        if (shares_cell || is_closer(s->rails[place], s->rails[i])) place = i;
    }
    if (!shares_cell && s->rail_count < MOST_RAILS) {
        s->rails[s->rail_count++] = found;
    } else if (is_closer(found, s->rails[place])) {
        s->rails[place] = found;
    }
}

void sweep_note_rail(sweep *s, const piece *other) {
    const float reach = s->skin + PIECE_MARGIN * piece_size(&s->mover);
    const float tolerance = pieces_tolerance(&s->mover, other);
    separation found = pieces_separation(&s->mover, other, reach + tolerance, &(axis_cache){0});
    if (!(found.distance <= reach)) return;
    prefer_face(&s->mover, other, tolerance, &found);
    if (vec3_dot(found.normal, s->direction) > SLIDING) return;
    keep_rail(s, (rail){found.normal, float_max(found.distance, -SHALLOW * piece_size(&s->mover))});
}

/// `mover` has come `distance` (m) from the start.
static bool is_behind_rail(const sweep *s, const piece *mover, const piece *other, float distance) {
    if (shape_is_plane(other->place.shape)) return false;
    const float slack = 2 * pieces_tolerance(mover, other);
    for (uint32_t i = 0; i < s->rail_count; ++i) {
        const rail r = s->rails[i];
        const float closed = vec3_dot(r.normal, s->direction) + 16 * FLT_EPSILON;
        if (pieces_gap_along(mover, other, r.normal) >= r.gap - closed * distance - slack) {
            return true;
        }
    }
    return false;
}

// The distance of two convex things is a convex function of how far one has moved, and its slope is
// -normal . direction. So Newton's method comes up to the first touch from below, never past it,
// and where the slope is not negative there is no touch to come.
bool sweep_against(const sweep *s, const piece *other, float limit, cairn_hit *out_hit,
                   float *out_gap) {
    const position start = s->mover.place.origin;
    const float tolerance = pieces_tolerance(&s->mover, other);
    piece mover = s->mover;
    axis_cache cache = {0};
    separation now = pieces_separation(&mover, other, FLT_MAX, &cache);
    double moved = 0;
    for (int i = 0; i < MOST_ADVANCES && now.distance > s->skin + tolerance; ++i) {
        const vec3 normal = now.normal;
        const float closing = vec3_dot(normal, s->direction);
        if (!(closing > SLIDING)) return false;
        moved += (now.distance - s->skin) / closing;
        if ((float)moved > limit) return false;
        const double3 shift = double3_scale(double3_from(s->direction), moved);
        mover.place.origin = (position){start.x + shift.x, start.y + shift.y, start.z + shift.z};
        now = pieces_separation(&mover, other, FLT_MAX, &cache);
        // Polyhedra that touch have no direction between them. But the mover has stopped at the
        // last plane that parted the two, so that passes through the point where they touch.
        const float between_cores = now.distance + mover.core.radius + other->core.radius;
        const bool is_curved = mover.core.curved || other->core.curved;
        if (!is_curved && fabsf(between_cores) <= tolerance) now.normal = normal;
    }
    prefer_face(&mover, other, tolerance, &now);
    const float closing = vec3_dot(now.normal, s->direction);
    if (!(closing > SLIDING) || is_behind_rail(s, &mover, other, (float)moved)) return false;
    const float rest = float_max(now.distance - s->skin, 0) / closing;
    *out_hit = (cairn_hit){.distance = (float)(moved + rest),
                           .point = separation_point_b(&now),
                           .normal = vec3_negate(now.normal)};
    *out_gap = now.distance;
    return out_hit->distance <= limit;
}
