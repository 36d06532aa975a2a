// A decomposition in progress. Planes cut the solid, the most concave piece first, until each piece
// is close to its hull. Then neighbours merge for as long as that stays true.
#pragma once

#include "cairn/decompose.h"
#include "decompose/solid.h"
#include "shape/hull.h"

enum { MAX_WALLS = 16, MAX_SAMPLES = 96, MAX_HULL_VERTICES = 256 };

/// What is left of a triangle after cuts.
typedef struct {
    uint32_t corners[3]; ///< In the decomposer's vertices.
    uint32_t triangle;
} fragment;

/// A point of the surface with air in front of it that the hull covers.
typedef struct {
    vec3 point, normal;
    uint32_t triangle;
} sample;

/// A hull, and how well it fits.
typedef struct {
    hull *hull;
    aabb bounds;
    double volume;   ///< m³. After a merge, the sum of its parts'.
    float concavity; ///< m, the farthest that air within the hull was found to be from the mesh.
    vec3 deepest;    ///< That point of air.
} wrap;

/// The part of the solid that is behind some planes.
typedef struct {
    wrap wrap;
    ARRAY(fragment) fragments;
    plane walls[MAX_WALLS];
    sample samples[MAX_SAMPLES];
    uint32_t wall_count, sample_count;
    uint32_t partner; ///< Of the pieces before it, the cheapest to merge with, or NONE.
    bool knows_partner;
    bool is_final; ///< No plane could be found to cut it.
} piece;

/// The concavity that two pieces would have as one, or so far only a floor under it.
typedef struct {
    float concavity; ///< m
    float swelling;  ///< m, about how far their hull reaches past their own, on average.
    enum {
        MERGE_UNKNOWN,
        MERGE_BY_BOUNDS,
        MERGE_BY_CHORDS,
        MERGE_BY_VOLUME,
        MERGE_MEASURED,
        MERGE_GONE
    } knowledge;
} merge_cost;

typedef enum { STAGE_ORIENT, STAGE_WRAP, STAGE_CUT, STAGE_MERGE, STAGE_DONE } decomposer_stage;

typedef struct cairn_decomposer {
    cairn_allocator allocator;
    uint32_t max_hulls, max_vertices;
    float size, tolerance; ///< m
    solid solid;
    decomposer_stage stage;
    float progress;       ///< From 0 to 1.
    ARRAY(vec3) vertices; ///< The mesh's, then those that cuts have made.
    ARRAY(vec3) cloud;    ///< Scratch: the points of the next hull.
    ARRAY(piece) pieces;  ///< One that was merged away has no hull.
    merge_cost *costs;    ///< Of pieces i > j at i × the count of pieces + j.
    uint32_t hull_count;
    bool is_convex;
    bool has_overlaps; ///< Some of the surface was found to be inside the solid.
    double volume;     ///< m³
} decomposer;

static inline float height_over(plane p, vec3 point) {
    return vec3_dot(p.normal, point) - p.offset;
}

/// The triangle of a half-edge and the first corner of its face. These tile a hull's surface.
static inline void fan_triangle(const hull *h, uint32_t edge, uint32_t out_corners[3]) {
    out_corners[0] = h->edges[h->face_edges[h->edges[edge].face]].origin;
    out_corners[1] = h->edges[edge].origin;
    out_corners[2] = h->edges[h->edges[edge].next].origin;
}

bool is_behind_all(const plane *planes, uint32_t count, vec3 point, float slack);

/// The hull of the cloud, not yet measured. Fails as hull_from_points() does.
cairn_result wrap_of_cloud(decomposer *d, wrap *out_wrap);

double hull_volume(const hull *h);

/// Raises the concavity to that of a point, if the point is in the air.
void wrap_probe(decomposer *d, wrap *w, vec3 point);

/// Probes the hull's edges and faces. Of a merged hull, only those that lead from one `half` to the
/// other are new. NULL for any other.
void wrap_probe_surface(decomposer *d, wrap *w, const hull *half);

/// Finds the piece's samples and concavity.
void piece_measure(decomposer *d, piece *p);

/// The plane that best parts the samples which face each other. False when none do.
bool piece_choose_cut(decomposer *d, const piece *p, plane *out_cut);

/// A plane through the deepest air, for a piece that no better one can cut.
plane piece_plain_cut(const decomposer *d, const piece *p);

/// Replaces a piece by two. CAIRN_DEGENERATE, with no change, when either would have no hull.
cairn_result piece_cut(decomposer *d, uint32_t index, plane cut);

void piece_release(decomposer *d, piece *p);

/// Sets the volume of the solid, while the pieces do not overlap. False when there is no memory.
bool measure_volume(decomposer *d);

/// Takes a step toward the cheapest merge, or makes it, or finds that the work is done.
cairn_result merge_pieces(decomposer *d);
