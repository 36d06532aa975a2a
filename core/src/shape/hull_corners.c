#include "shape/hull_corners.h"

typedef enum { INSIDE, UNDECIDED, KEPT, DROPPED } verdict;

typedef struct {
    const cloud *cloud;
    const shell *shell;
    double least_rise;
    uint32_t *verdicts; // One a point.
} sieve;

// Three vertices, not always different, and their triangle's nearest point to the vertex on trial.
typedef struct {
    uint32_t vertices[3];
    double3 nearest; // From the vertex on trial.
} witness;

static double3 nearer(double3 a, double3 b) {
    return double3_length_squared(b) < double3_length_squared(a) ? b : a;
}

static double3 nearest_on_segment(double3 a, double3 b) {
    const double3 along = double3_sub(b, a);
    const double reach = -double3_dot(a, along), squared = double3_length_squared(along);
    if (reach <= 0) return a;
    return reach >= squared ? b : double3_add_scaled(a, along, reach / squared);
}

// To the origin.
static double3 nearest_on_triangle(double3 a, double3 b, double3 c) {
    const double3 normal = double3_area_normal(a, b, c);
    if (double3_dot(double3_cross(a, b), normal) > 0 &&
        double3_dot(double3_cross(b, c), normal) > 0 &&
        double3_dot(double3_cross(c, a), normal) > 0) {
        return double3_scale(normal, double3_dot(a, normal) / double3_length_squared(normal));
    }
    return nearer(nearer(nearest_on_segment(a, b), nearest_on_segment(b, c)),
                  nearest_on_segment(c, a));
}

// Of the neighbours still standing around the origin of `first`, the one least far along
// `direction`, or NONE.
static uint32_t lowest_neighbor(const sieve *s, uint32_t first, double3 direction) {
    const shell_side *sides = s->shell->sides;
    uint32_t lowest = NONE, side = first;
    double least = DBL_MAX;
    do {
        const uint32_t back = sides[side].twin, neighbor = sides[back].origin;
        const double height = double3_dot(s->cloud->points[neighbor], direction);
        if (height < least && s->verdicts[neighbor] != DROPPED) {
            least = height;
            lowest = neighbor;
        }
        side = next_side(back);
    } while (side != first);
    return lowest;
}

// The nearest to `origin` of the triangles that swap one of the witness's vertices for `vertex`.
static witness improve(const double3 *points, double3 origin, witness old, uint32_t vertex) {
    witness best = old;
    for (int i = 0; i < 3; ++i) {
        const uint32_t a = old.vertices[i], b = old.vertices[(i + 1) % 3];
        const double3 nearest =
            nearest_on_triangle(double3_sub(points[a], origin), double3_sub(points[b], origin),
                                double3_sub(points[vertex], origin));
        if (double3_length_squared(nearest) < double3_length_squared(best.nearest)) {
            best = (witness){{a, b, vertex}, nearest};
        }
    }
    return best;
}

// Whether the origin of `side` is nearer than `least_rise` to the hull of its neighbours, by the
// descent of Gilbert, Johnson and Keerthi (1988). A vertex is never inside that hull, so triangles
// are enough.
static bool find_witness(const sieve *s, uint32_t side, witness *out_witness) {
    enum { MAX_STEPS = 32 };
    const double3 *points = s->cloud->points, origin = points[s->shell->sides[side].origin];
    const uint32_t any = lowest_neighbor(s, side, (double3){0, 0, 0});
    if (any == NONE) return false;

    witness w = {{any, any, any}, double3_sub(points[any], origin)};
    for (int step = 0; step < MAX_STEPS; ++step) {
        const double distance = double3_length(w.nearest);
        if (distance < s->least_rise) {
            *out_witness = w;
            return true;
        }
        const uint32_t lowest = lowest_neighbor(s, side, w.nearest);
        const double gap = double3_dot(double3_sub(points[lowest], origin), w.nearest) / distance;
        if (gap >= s->least_rise) return false;
        w = improve(points, origin, w, lowest);
    }
    return false;
}

// A dropped vertex's witnesses stay, so that one pass moves the surface by under `least_rise`.
static bool drop_blunt_vertices(const sieve *s) {
    const shell_side *sides = s->shell->sides;
    for (uint32_t i = 0; i < s->cloud->count; ++i) s->verdicts[i] = INSIDE;
    for (uint32_t i = 0; i < s->shell->side_count; ++i) s->verdicts[sides[i].origin] = UNDECIDED;

    bool dropped = false;
    for (uint32_t i = 0; i < s->shell->side_count; ++i) {
        if (s->verdicts[sides[i].origin] != UNDECIDED) continue;
        witness w;
        const bool blunt = find_witness(s, i, &w);
        s->verdicts[sides[i].origin] = blunt ? DROPPED : KEPT;
        if (!blunt) continue;
        for (int k = 0; k < 3; ++k) s->verdicts[w.vertices[k]] = KEPT;
        dropped = true;
    }
    return dropped;
}

bool keep_corners(const cairn_allocator *allocator, cloud *c, shell *s, double least_rise,
                  bool *out_changed) {
    uint32_t *verdicts = memory_allocate(allocator, c->count, 2 * sizeof *verdicts);
    if (!verdicts) return false;
    *out_changed = drop_blunt_vertices(&(sieve){c, s, least_rise, verdicts});

    uint32_t *numbers = verdicts + c->count, kept = 0;
    for (uint32_t i = 0; i < c->count; ++i) {
        numbers[i] = kept;
        if (verdicts[i] != KEPT) continue;
        c->points[kept] = c->points[i];
        c->originals[kept++] = c->originals[i];
    }
    c->count = kept;
    for (uint32_t i = 0; i < s->side_count; ++i) s->sides[i].origin = numbers[s->sides[i].origin];
    memory_release(allocator, verdicts);
    return true;
}
