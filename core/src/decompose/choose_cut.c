// Two points of a convex solid's surface never face each other. So the chords between samples that
// do are what makes a piece concave, and the best plane is the one that cuts the most of them.
// Unlike the volume of the halves' hulls, this rewards the first cut through a ring or a cup.
#include "decompose/decomposer.h"

enum { MAX_CHORDS = 1024 };

/// What a cut along a flat face gains: at least, and if every sample were on it.
static const float FLAT_BASE = 0.5f, FLAT_SHARE = 3;

/// What a cut along a crease gains: by its length and angle, and at most.
static const float CREASE_RATE = 5, CREASE_MOST = 0.5f;

typedef struct {
    uint8_t from, to;
    float weight;
} chord;

typedef struct {
    const piece *piece;
    float grain;
    chord chords[MAX_CHORDS];
    uint32_t chord_count;
    plane best;
    float best_score;
} chooser;

// A chord counts by how squarely its ends face each other. Pairs are taken in rounds that each
// involve every sample, so a list that fills early is still fair.
static void find_chords(chooser *c) {
    const uint32_t count = c->piece->sample_count;
    for (uint32_t round = 0; round < count / 2; ++round) {
        const uint32_t stride = 1 + round * 53 % (count / 2); // A prime past any half count.
        for (uint32_t from = 0; from < count && c->chord_count < MAX_CHORDS; ++from) {
            const uint32_t to = (from + stride) % count;
            const sample *a = &c->piece->samples[from], *b = &c->piece->samples[to];
            const vec3 span = vec3_sub(b->point, a->point);
            const float rise = float_min(vec3_dot(a->normal, span), -vec3_dot(b->normal, span));
            const float bend = vec3_length(vec3_sub(a->normal, b->normal));
            if (rise <= 2 * c->grain || bend == 0) continue;
            c->chords[c->chord_count++] =
                (chord){(uint8_t)from, (uint8_t)to, rise / (vec3_length(span) * bend)};
        }
    }
}

// A chord counts as far as the plane lies across the bend between its ends. Otherwise a pipe would
// be sliced into ever shorter rings, each as concave as the last.
// A cut along a flat face leaves no step or sliver, so it gains by the samples that lie in it.
static void try_plane(chooser *c, vec3 normal, vec3 point, float favor) {
    const plane cut = {normal, vec3_dot(normal, point)};
    const uint32_t count = c->piece->sample_count;
    bool is_behind[MAX_SAMPLES] = {0};
    float facings[MAX_SAMPLES] = {0};
    uint32_t flush = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const sample *s = &c->piece->samples[i];
        const float height = height_over(cut, s->point), facing = vec3_dot(s->normal, normal);
        const bool is_flush = fabsf(height) <= c->grain && fabsf(facing) > 0.9999f;
        is_behind[i] = is_flush ? facing > 0 : height < 0;
        facings[i] = facing;
        flush += is_flush;
    }
    float score = 0;
    for (uint32_t i = 0; i < c->chord_count; ++i) {
        const chord *next = &c->chords[i];
        const float across = fabsf(facings[next->from] - facings[next->to]);
        score += (float)(is_behind[next->from] != is_behind[next->to]) * next->weight * across;
    }
    score *= favor + (flush > 2 ? FLAT_BASE + FLAT_SHARE * (float)flush / (float)count : 0);
    if (score <= c->best_score) return;
    c->best_score = score;
    c->best = cut;
}

// The plane that halves a long, hollow crease leaves whole facets on both sides. One that is nearly
// square is better cut along a face.
static void try_creases(chooser *c, const mesh *m, const sample *s) {
    const mesh_triangle *t = &m->triangles[s->triangle];
    const float size = 2 * vec3_length(aabb_half(c->piece->wrap.bounds));
    for (int i = 0; i < 3; ++i) {
        if (t->wings[i] == NONE) continue;
        const vec3 from = m->vertices[t->corners[i]];
        const vec3 edge = vec3_sub(m->vertices[t->corners[(i + 1) % 3]], from);
        const vec3 wing = vec3_sub(m->vertices[t->wings[i]], from);
        const vec3 beside = vec3_normalize_or(vec3_cross(wing, edge), s->normal);
        const float cosine = vec3_dot(beside, s->normal);
        const vec3 parting = vec3_add_scaled(s->normal, beside, cosine > 0 ? -1 : 1);
        const float depth = vec3_length(edge) * vec3_length(parting) / size;
        if (vec3_dot(wing, s->normal) <= 0 || fabsf(cosine) < 0.4f || depth < 0.01f) continue;
        try_plane(c, vec3_normalize_or(parting, s->normal), from,
                  1 + float_min(CREASE_RATE * depth, CREASE_MOST));
    }
}

bool piece_choose_cut(decomposer *d, const piece *p, plane *out_cut) {
    enum { TRIALS = 48 };

    static const float AXIS_FAVOR = 1.1f;
    chooser c = {.piece = p, .grain = d->solid.grain};
    find_chords(&c);
    if (c.chord_count == 0) return false;
    for (int axis = 0; axis < 3; ++axis) {
        try_plane(&c, d->solid.axes[axis], aabb_center(p->wrap.bounds), AXIS_FAVOR);
    }
    for (uint32_t i = 0; i < p->sample_count; ++i) {
        try_plane(&c, p->samples[i].normal, p->samples[i].point, 1);
        if (i % 2 == 0) try_creases(&c, d->solid.mesh, &p->samples[i]);
    }
    for (uint32_t i = 0; i < TRIALS; ++i) {
        const chord *across = &c.chords[i * c.chord_count / TRIALS];
        const sample *a = &p->samples[across->from], *b = &p->samples[across->to];
        const vec3 middle = vec3_lerp(a->point, b->point, 0.5f);
        try_plane(&c, d->solid.axes[i % 3], middle, AXIS_FAVOR);
        // The plane that is equally far from both tangent planes holds the crease between them.
        const vec3 parting = vec3_sub(a->normal, b->normal);
        const vec3 normal = vec3_normalize_or(parting, a->normal);
        const float excess = vec3_dot(a->normal, vec3_sub(middle, a->point)) -
                             vec3_dot(b->normal, vec3_sub(middle, b->point));
        const float shift = -excess / float_max(vec3_length(parting), 1e-6f);
        try_plane(&c, normal, vec3_add_scaled(middle, normal, shift), 1);
    }
    *out_cut = c.best;
    return c.best_score > 0;
}

// The plane holds the way from the deepest air to the mesh, and lies across the hull's length.
plane piece_plain_cut(const decomposer *d, const piece *p) {
    const vec3 deepest = p->wrap.deepest;
    const vec3 way = vec3_normalize_or(solid_way_to_surface(&d->solid, deepest), vec3_zero());
    vec3 longest = vec3_zero();
    for (uint32_t i = 0; i < p->wrap.hull->vertex_count; ++i) {
        const vec3 offset = vec3_sub(p->wrap.hull->vertices[i], deepest);
        const vec3 aside = vec3_add_scaled(offset, way, -vec3_dot(offset, way));
        if (vec3_length_squared(aside) > vec3_length_squared(longest)) longest = aside;
    }
    const vec3 normal = vec3_normalize_or(longest, (vec3){1, 0, 0});
    return (plane){normal, vec3_dot(normal, deepest)};
}
