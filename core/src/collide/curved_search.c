#include "collide/curved_search.h"

#include "collide/simplex.h"

// This is GJK, but for the point of the Minkowski difference nearest to a target. Where the cores
// touch or overlap, the origin would give no direction, so the target is put just outside, along
// the best normal so far. The simplex lasts as the target moves, and the two settle together.
//
// On a curved surface, a gap that is wrong by e leaves the normal wrong by √(2e / R). So the gap is
// found far more closely than for polyhedra, from points that are rounded only once they are small.

enum { MAX_PROBES = 64 };

/// As shares of the pair's size: how far outside the target is, how closely the gap is found, and
/// how little the target must have left to move.
#define STANDOFF 0.02
#define PRECISION 3e-8
#define SETTLED 2e-4

/// In a hurry, the part of a gap beyond the first share of the size may be short by the second.
#define CLEAR 0.01
#define HURRY 0.02

typedef struct {
    probe probes[MAX_PROBES];
    uint32_t count, best;
    simplex simplex; ///< Each vertex's `a` is the number of its probe.
    double3 target;
    vec3 nearest; ///< From the target to the simplex.
} search;

probe probe_along(const convex_pair *pair, vec3 normal) {
    const mat3 *turn = &pair->b_in_a.rotation;
    const double3 along = double3_from(normal);
    probe p = {.normal = normal};
    const double3 on_a = convex_farthest(&pair->a, along, &p.vertex_a);
    const double3 on_b =
        convex_farthest(&pair->b, double3_unapply(turn, double3_scale(along, -1)), &p.vertex_b);
    p.difference = double3_add(double3_apply(turn, on_b),
                               double3_sub(double3_from(pair->b_in_a.translation), on_a));
    p.gap = double3_dot(p.difference, along);
    p.on_a = double3_round(on_a);
    return p;
}

static void reduce(search *s) {
    for (uint32_t i = 0; i < s->simplex.count; ++i) {
        difference_vertex *v = &s->simplex.vertices[i];
        v->point = double3_round(double3_sub(s->probes[v->a].difference, s->target));
    }
    s->nearest = simplex_reduce(&s->simplex);
}

static void restart(search *s, double3 target) {
    s->simplex = (simplex){.vertices = {{.a = s->best}}, .count = 1};
    s->target = target;
    reduce(s);
}

static double3 wanted_target(const search *s, double standoff) {
    const probe *best = &s->probes[s->best];
    return double3_scale(double3_from(best->normal), double_min(best->gap - standoff, 0));
}

/// m, how much rounding the simplex's points hold.
static float rounding_of(const simplex *s) {
    float most = 0;
    for (uint32_t i = 0; i < s->count; ++i)
        most = float_max(most, vec3_greatest(vec3_abs(s->vertices[i].point)));
    return 0.5f * FLT_EPSILON * most;
}

/// One step of GJK. False when the simplex can come no nearer to the target.
static bool advance(search *s, const convex_pair *pair, bool is_outside) {
    const double distance = double3_length(double3_from(s->nearest));
    const uint32_t number = s->count++;
    s->probes[number] = probe_along(pair, vec3_normalize_or(s->nearest, s->probes[s->best].normal));
    const probe *p = &s->probes[number];
    if (p->gap > s->probes[s->best].gap) s->best = number;

    const probe *best = &s->probes[s->best];
    const double least = double_max(p->gap - double3_dot(s->target, double3_from(p->normal)),
                                    best->gap - double3_dot(s->target, double3_from(best->normal)));
    const double clear = best->gap - pair_radius(pair) - CLEAR * pair->size;
    const double leeway = pair->is_hurried ? HURRY * double_max(clear, 0) : 0;
    if (distance - least <= PRECISION * pair->size + leeway + rounding_of(&s->simplex))
        return false;
    const simplex before = s->simplex;
    const vec3 was = s->nearest;
    s->simplex.vertices[s->simplex.count++].a = number;
    reduce(s);
    // Only rounding can put a simplex round a target that is known to be outside.
    const bool is_spoiled = is_outside && s->simplex.count == 4;
    if (!is_spoiled && double3_length(double3_from(s->nearest)) < distance) return true;
    s->simplex = before;
    s->nearest = was;
    return false;
}

static vec3 nearest_on_a(const search *s) {
    const vec3 first = s->probes[s->simplex.vertices[0].a].on_a;
    vec3 point = first;
    for (uint32_t i = 1; i < s->simplex.count; ++i) {
        const vec3 other = s->probes[s->simplex.vertices[i].a].on_a;
        point = vec3_add_scaled(point, vec3_sub(other, first), s->simplex.weights[i]);
    }
    return point;
}

pair_axis curved_search(const convex_pair *pair, vec3 start, float cutoff, bool is_near) {
    const double standoff = STANDOFF * pair->size, far = (double)cutoff + pair_radius(pair);
    search s;
    s.probes[0] = probe_along(pair, start);
    s.count = 1;
    s.best = 0;
    restart(&s, is_near ? wanted_target(&s, standoff) : (double3){0, 0, 0});
    while (s.count < MAX_PROBES && s.probes[s.best].gap <= far) {
        if (!is_near && !(vec3_length(s.nearest) > standoff)) {
            is_near = true;
            restart(&s, wanted_target(&s, standoff));
        }
        const bool has_advanced = advance(&s, pair, is_near);
        if (!is_near && has_advanced) continue;
        is_near = true;
        const double3 wanted = wanted_target(&s, standoff);
        const double move = double3_length(double3_sub(wanted, s.target));
        if (!has_advanced && move <= SETTLED * pair->size) break;
        if (has_advanced && move < 0.05 * standoff) continue;
        s.target = wanted;
        reduce(&s);
    }
    if (pair->counts) {
        pair->counts->gjk_searches += 1;
        pair->counts->gjk_iterations += s.count;
    }
    return probe_axis(pair, &s.probes[s.best], nearest_on_a(&s));
}
