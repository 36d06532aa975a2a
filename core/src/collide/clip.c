#include "collide/clip.h"

// One side at a time (Sutherland and Hodgman 1974).

/// A point this far outside a side, as a share of the pair's size, is still inside. Otherwise
/// rounding would cut the corners off faces that match exactly.
#define SLACK 2e-4f

typedef struct {
    float depths[MAX_CLIPPED + 2 * LANES]; ///< Of each point, times the length of the side.
    float least, most;
} side_depths;

static void close_outline(outline *o) {
    for (uint32_t i = 0; i < LANES; ++i) o->points[o->count + i] = o->points[0];
}

static void measure(const outline *o, vec3 origin, vec3 inward, side_depths *d) {
    wide least = wide_splat(FLT_MAX), most = wide_splat(-FLT_MAX);
    for (uint32_t i = 0; i < o->count; i += LANES) {
        const wide *p = &o->points[i];
        const wide3 points = wide3_of(wide_transpose(p[0], p[1], p[2], p[3]));
        const wide depths = wide3_dot(wide3_sub(points, wide3_splat(origin)), wide3_splat(inward));
        wide_store(&d->depths[i], depths);
        least = wide_min(least, depths);
        most = wide_max(most, depths);
    }
    d->depths[o->count] = vec3_dot(vec3_sub(row_vector(o->points[0]), origin), inward);
    d->least = wide_least(least);
    d->most = wide_greatest(most);
}

/// Every point and crossing is written, and counted only if it is wanted, which spares the
/// branches.
static void cut(const outline *from, const float *depths, float slack, outline *to) {
    const uint32_t edges = from->count > 2 ? from->count : from->count - 1;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < from->count && kept + 2 <= MAX_CLIPPED; ++i) {
        const wide point = from->points[i], along = wide_sub(from->points[i + 1], point);
        const bool is_inside = depths[i] >= -slack, is_next_inside = depths[i + 1] >= -slack;
        const wide share = wide_div(wide_splat(depths[i]), wide_splat(depths[i] - depths[i + 1]));
        to->points[kept] = point;
        kept += is_inside;
        to->points[kept] =
            wide_add_mul(point, along, wide_min(wide_splat(1), wide_max(wide_zero(), share)));
        kept += (is_inside != is_next_inside) & (i < edges);
    }
    to->count = kept;
    close_outline(to);
}

static vec3 inward_at(const feature *reference, uint32_t side, vec3 outward) {
    const vec3 to = reference->points[side + 1 == reference->count ? 0 : side + 1];
    return vec3_cross(outward, vec3_sub(to, reference->points[side]));
}

/// Whether the outline only just reaches over a side where the reference's hull ends. `scale` is
/// the pair's size times the length of the side. A curved side that lies wholly along that rim is
/// not coming onto the face from beyond it, but rolling over it.
static bool grazes_rim(const side_depths *d, float scale, const feature *reference, uint32_t side,
                       const feature *incident) {
    if (!(fabsf(d->most) < GRAZE * scale) || !feature_ends_at(reference, side)) return false;
    return incident->count > 2 || d->least < -0.1f * scale;
}

static bool lies_along_rim(const outline *o, const feature *reference, const feature *incident,
                           vec3 outward, float size) {
    for (uint32_t side = 0; side < reference->count; ++side) {
        const vec3 inward = inward_at(reference, side, outward);
        side_depths d;
        measure(o, reference->points[side], inward, &d);
        if (grazes_rim(&d, size * vec3_length(inward), reference, side, incident)) return true;
    }
    return false;
}

static void load_outline(outline *o, const feature *f) {
    o->count = f->count;
    for (uint32_t i = 0; i < f->count; ++i) o->points[i] = row_from(f->points[i], 0);
    close_outline(o);
}

const outline *clip_to_prism(clipper *c, const feature *reference, const feature *incident,
                             vec3 outward, float size, bool may_graze) {
    outline *now = &c->buffers[0];
    load_outline(now, incident);
    for (uint32_t side = 0; side < reference->count && now->count > 0; ++side) {
        const vec3 inward = inward_at(reference, side, outward);
        const float scale = size * vec3_length(inward);
        side_depths d;
        measure(now, reference->points[side], inward, &d);
        if (may_graze && grazes_rim(&d, scale, reference, side, incident)) return NULL;
        if (d.least >= -SLACK * scale) continue;
        outline *next = &c->buffers[now == &c->buffers[0]];
        cut(now, d.depths, SLACK * scale, next);
        now = next;
    }
    if (now->count > 0 || !may_graze) return now;
    // It may have been cut away before the rim's turn came.
    outline *whole = &c->buffers[now == &c->buffers[0]];
    load_outline(whole, incident);
    return lies_along_rim(whole, reference, incident, outward, size) ? NULL : now;
}
