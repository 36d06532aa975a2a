#include "shape/support.h"

#include "base/bitset.h"
#include "math/double3.h"

uint32_t hull_support_scan(const hull *h, vec3 direction) {
    const wide3 along = wide3_splat(direction);
    const uint32_t groups = lane_groups(h->vertex_count);
    wide best = wide3_dot(h->vertex_lanes[0], along);
    wide group = wide_zero(), best_group = wide_zero();
    for (uint32_t i = 1; i < groups; ++i) {
        const wide height = wide3_dot(h->vertex_lanes[i], along);
        group = wide_add(group, wide_splat(1));
        // Groups count upward, so a maximum does the work of a select.
        best_group = wide_max(best_group, wide_and(group, wide_less(best, height)));
        best = wide_max(best, height);
    }
    // Padding copies vertex 0, so it can only tie with the first lane, which wins ties.
    const int lane = first_lane(wide_bits(wide_equal(best, wide_spread_max(best))));
    return (uint32_t)(LANES * (int)wide_lane(best_group, lane) + lane);
}

// Heights are doubles, in which the two ends of a short edge do not round to a false tie.
typedef struct {
    uint32_t vertex;
    double height;
} summit;

FORCE_INLINE summit higher_of(summit best, const hull *h, uint32_t vertex, double3 direction) {
    const double height = double3_dot(double3_from(h->vertices[vertex]), direction);
    return (summit){height > best.height ? vertex : best.vertex, double_max(best.height, height)};
}

FORCE_INLINE summit highest_neighbor(const hull *h, uint32_t vertex, double3 direction) {
    summit best = {vertex, -DBL_MAX};
    const uint32_t first = h->vertex_edges[vertex];
    uint32_t edge = first;
    do {
        const half_edge *back = &h->edges[edge ^ 1];
        best = higher_of(best, h, back->origin, direction);
        edge = back->next;
    } while (edge != first);
    return best;
}

static summit highest_on_faces(const hull *h, summit from, double3 direction) {
    summit best = from;
    const uint32_t first = h->vertex_edges[from.vertex];
    uint32_t edge = first;
    do {
        for (uint32_t e = h->edges[edge].next; e != edge; e = h->edges[e].next) {
            best = higher_of(best, h, h->edges[e].origin, direction);
        }
        edge = h->edges[edge ^ 1].next;
    } while (edge != first);
    return best;
}

// On a convex solid, a vertex with no higher neighbour is the top. But a merged face is flat only
// to within the tolerance, so where an edge is that nearly level, the way up may be a diagonal.
uint32_t hull_support_climb(const hull *h, vec3 direction, uint32_t start) {
    const double3 along = double3_from(direction);
    const double level = 2 * h->tolerance * (fabs(along.x) + fabs(along.y) + fabs(along.z));
    summit here = {start, double3_dot(double3_from(h->vertices[start]), along)};
    for (;;) {
        summit next = highest_neighbor(h, here.vertex, along);
        if (next.height <= here.height && next.height >= here.height - level) {
            next = highest_on_faces(h, here, along);
        }
        if (!(next.height > here.height) || next.vertex == here.vertex) return here.vertex;
        here = next;
    }
}

// From -1 to 1. A NaN, which the zero direction gives, takes the first step.
static uint32_t compass_step(float coordinate) {
    const float step = float_max(0, (coordinate + 1) * (0.5f * COMPASS_SIDE));
    return (uint32_t)(int)float_min(step, COMPASS_SIDE - 1);
}

static uint32_t compass_cell(vec3 direction) {
    const vec3 size = vec3_abs(direction);
    const uint32_t axis = size.z > float_max(size.x, size.y) ? 2 : size.y > size.x;
    const float d[5] = {direction.x, direction.y, direction.z, direction.x, direction.y};
    const float scale = 1 / fabsf(d[axis]);
    const uint32_t face = 2 * axis + (d[axis] < 0);
    const uint32_t row = face * COMPASS_SIDE + compass_step(d[axis + 1] * scale);
    return row * COMPASS_SIDE + compass_step(d[axis + 2] * scale);
}

void hull_fill_compass(const hull *h, uint32_t out_compass[COMPASS_CELLS]) {
    uint32_t vertex = 0;
    for (int cell = 0; cell < COMPASS_CELLS; ++cell) {
        const int row = cell / COMPASS_SIDE, face = row / COMPASS_SIDE, axis = face / 2;
        float d[3];
        d[axis] = face % 2 ? -COMPASS_SIDE : COMPASS_SIDE;
        d[(axis + 1) % 3] = (float)(2 * (row % COMPASS_SIDE) + 1 - COMPASS_SIDE);
        d[(axis + 2) % 3] = (float)(2 * (cell % COMPASS_SIDE) + 1 - COMPASS_SIDE);
        out_compass[cell] = vertex = hull_support_climb(h, (vec3){d[0], d[1], d[2]}, vertex);
    }
}

void hull_fill_fans(const hull *h, vertex_fan *out_fans) {
    for (uint32_t vertex = 0; vertex < h->vertex_count; ++vertex) {
        vertex_fan *fan = &out_fans[vertex];
        vec3 v[FAN_EDGES];
        uint32_t edge = h->vertex_edges[vertex];
        fan->is_whole = false;
        for (int i = 0; i < FAN_EDGES; ++i) {
            fan->neighbors[i] = h->edges[edge ^ 1].origin;
            v[i] = vec3_sub(h->vertices[fan->neighbors[i]], h->vertices[vertex]);
            edge = h->edges[edge ^ 1].next;
            fan->is_whole |= edge == h->vertex_edges[vertex];
        }
        fan->edges[0] = wide3_set(v[0], v[1], v[2], v[3]);
        fan->edges[1] = wide3_set(v[4], v[5], v[6], v[7]);
    }
}

/// Climbs by whole fans while floats can tell up from down, and leaves the rest to the exact climb.
static uint32_t climb_fans(const hull *h, vec3 direction, uint32_t vertex) {
    const wide3 along = wide3_splat(direction);
    const vec3 size = vec3_abs(direction);
    const float level = 4 * h->tolerance * (size.x + size.y + size.z) + FLT_MIN;
    for (;;) {
        const vertex_fan *fan = &h->fans[vertex];
        const wide low = wide3_dot(fan->edges[0], along), high = wide3_dot(fan->edges[1], along);
        const wide best = wide_spread_max(wide_max(low, high));
        const float gain = wide_lane(best, 0);
        if (gain < -level && fan->is_whole) return vertex;
        if (!(gain > level && gain <= FLT_MAX)) return hull_support_climb(h, direction, vertex);
        const unsigned ties = wide_bits(wide_equal(low, best)) | wide_bits(wide_equal(high, best))
                                                                     << LANES;
        vertex = fan->neighbors[lowest_bit(ties)];
    }
}

uint32_t hull_support(const hull *h, vec3 direction, uint32_t hint) {
    if (!h->compass) return hull_support_scan(h, direction);
    const uint32_t near = h->compass[compass_cell(direction)];
    const float gain = vec3_dot(vec3_sub(h->vertices[near], h->vertices[hint]), direction);
    return climb_fans(h, direction, gain > 0 ? near : hint);
}

uint32_t hull_face_at(const hull *h, uint32_t vertex, vec3 direction) {
    const uint32_t first = h->vertex_edges[vertex];
    uint32_t edge = first, best = h->edges[first].face;
    float most = -FLT_MAX;
    do {
        const uint32_t face = h->edges[edge].face;
        const float alignment = vec3_dot(h->planes[face].normal, direction);
        best = alignment > most ? face : best;
        most = float_max(most, alignment);
        edge = h->edges[edge ^ 1].next;
    } while (edge != first);
    return best;
}
