#include "decompose/decomposer.h"

#include "shape/cloud.h"
#include "shape/shape.h"

#include <string.h>

/// The share of the work that is done when each stage begins.
static const float PROGRESS_AT[] = {0, 0.05f, 0.1f, 0.6f, 1};

/// Of its size: a flat sheet becomes a plate this thick, which no cut would mend.
static const float PLATE_SHARE = 0.002f;

static cairn_result check_settings(const cairn_decompose_settings *settings) {
    if (!isfinite(settings->tolerance)) return CAIRN_NOT_FINITE;
    const bool is_in_range = settings->max_hulls >= 1 && settings->max_hulls <= CAIRN_MAX_HULLS &&
                             (settings->max_vertices == 0 || settings->max_vertices >= 4) &&
                             settings->tolerance >= 1e-4f && settings->tolerance <= 1;
    return is_in_range ? CAIRN_OK : CAIRN_OUT_OF_RANGE;
}

// The size does not depend on how the model is turned, nor for a long one, on its length.
static bool set_lengths(decomposer *d, float share) {
    const mesh *m = d->solid.mesh;
    cloud c;
    if (!cloud_create(&d->allocator, m->vertices, m->vertex_count, &c)) return false;
    const cloud_span span = cloud_measure(&c);
    const double3 first = c.points[span.corners[0]],
                  u = double3_sub(c.points[span.corners[1]], first);
    const double3 v = double3_sub(c.points[span.corners[2]], first);
    const double length = double_max(double3_length(u), double3_length(v));
    const double width = double3_length(double3_cross(u, v)) / double_max(length, 1);
    const double size = double_min(length, 3 * width);
    d->solid.grain = (float)(c.cell * double_max(size * double_min(1e-4, share / 20), c.tolerance));
    d->size = (float)(c.cell * size);
    d->tolerance = float_max(d->size * share, 2 * d->solid.grain);
    cloud_destroy(&d->allocator, &c);
    return true;
}

// The principal axes of the surface's normals, or the mesh's own where those are nearly the same.
static void find_axes(solid *s) {
    mass_properties spread = {0};
    double area = 0;
    for (uint32_t t = 0; t < s->mesh->triangle_count; ++t) {
        const double3 n = area_normal_of(s->mesh->vertices, s->mesh->triangles[t].corners);
        const double parts[3] = {n.x, n.y, n.z}, length = double3_length(n);
        for (int i = 0; i < 9; ++i) {
            spread.inertia[i / 3][i % 3] += parts[i / 3] * parts[i % 3] / length;
        }
        area += length;
    }
    const double skew =
        fabs(spread.inertia[0][1]) + fabs(spread.inertia[1][2]) + fabs(spread.inertia[2][0]);
    double moments[3];
    quat turn = {0, 0, 0, 1};
    if (skew > 0.02 * area) mass_principal_axes(&spread, moments, &turn);
    for (int i = 0; i < 3; ++i) s->axes[i] = quat_rotate(turn, (vec3){i == 0, i == 1, i == 2});
}

cairn_result cairn_decomposer_begin(const vec3 *vertices, uint32_t vertex_count,
                                    const uint32_t *indices, uint32_t triangle_count,
                                    const cairn_decompose_settings *settings,
                                    const cairn_allocator *allocator, decomposer **out_decomposer) {
    const cairn_decompose_settings chosen =
        settings ? *settings : cairn_decompose_settings_default();
    const cairn_allocator source = allocator ? *allocator : (cairn_allocator){0};
    const cairn_shape_def def = {.type = CAIRN_SHAPE_MESH,
                                 .points = vertices,
                                 .point_count = vertex_count,
                                 .indices = indices,
                                 .triangle_count = triangle_count};
    shape s;
    cairn_result result = check_settings(&chosen);
    if (result == CAIRN_OK) result = shape_create(&source, &def, &s);
    if (result != CAIRN_OK) return result;
    const decomposer begun = {.allocator = source,
                              .max_hulls = chosen.max_hulls,
                              .max_vertices = chosen.max_vertices,
                              .solid.mesh = s.mesh};
    decomposer *d = memory_allocate(&source, 1, sizeof *d);
    if (d) *d = begun;
    if (!d || !set_lengths(d, chosen.tolerance)) {
        memory_release(&source, d);
        shape_destroy(&source, &s);
        return CAIRN_NO_MEMORY;
    }
    *out_decomposer = d;
    return CAIRN_OK;
}

static cairn_result wrap_whole(decomposer *d) {
    const mesh *m = d->solid.mesh;
    if (!ARRAY_PUSH(&d->allocator, &d->pieces, (piece){0})) return CAIRN_NO_MEMORY;
    piece *whole = d->pieces.items;
    if (!ARRAY_RESERVE(&d->allocator, &d->vertices, m->vertex_count) ||
        !ARRAY_RESERVE(&d->allocator, &d->cloud, m->vertex_count) ||
        !ARRAY_RESERVE(&d->allocator, &whole->fragments, m->triangle_count)) {
        return CAIRN_NO_MEMORY;
    }
    d->vertices.count = d->cloud.count = m->vertex_count;
    memcpy(d->vertices.items, m->vertices, m->vertex_count * sizeof(vec3));
    memcpy(d->cloud.items, m->vertices, m->vertex_count * sizeof(vec3));
    for (uint32_t i = 0; i < m->triangle_count; ++i) {
        const uint32_t *corners = m->triangles[i].corners;
        whole->fragments.items[i] = (fragment){{corners[0], corners[1], corners[2]}, i};
    }
    whole->fragments.count = m->triangle_count;
    const cairn_result result = wrap_of_cloud(d, &whole->wrap);
    if (result != CAIRN_OK) return result;
    piece_measure(d, whole);
    d->is_convex = whole->sample_count == 0 && whole->wrap.concavity <= d->tolerance;
    d->hull_count = 1;
    d->stage = STAGE_CUT;
    return CAIRN_OK;
}

// Cuts go past the budget, since merges then spend it better.
static uint32_t most_pieces(const decomposer *d) {
    return d->max_hulls == 1 ? 1 : 2 * d->max_hulls + 8;
}

static cairn_result begin_merging(decomposer *d) {
    const size_t count = (size_t)d->pieces.count * d->pieces.count;
    d->costs = memory_allocate(&d->allocator, count, sizeof *d->costs);
    if (!d->costs || !measure_volume(d)) return CAIRN_NO_MEMORY;
    memset(d->costs, 0, count * sizeof *d->costs);
    d->stage = STAGE_MERGE;
    return CAIRN_OK;
}

static cairn_result cut_worst_piece(decomposer *d) {
    uint32_t worst = NONE;
    float most = d->tolerance;
    for (uint32_t i = 0; i < d->pieces.count; ++i) {
        const piece *p = &d->pieces.items[i];
        if (p->is_final || p->wrap.concavity <= most) continue;
        most = p->wrap.concavity;
        worst = i;
    }
    if (worst == NONE || d->pieces.count >= most_pieces(d)) return begin_merging(d);

    plane cut;
    cairn_result result = CAIRN_DEGENERATE;
    if (piece_choose_cut(d, &d->pieces.items[worst], &cut)) result = piece_cut(d, worst, cut);
    if (result == CAIRN_DEGENERATE) {
        result = piece_cut(d, worst, piece_plain_cut(d, &d->pieces.items[worst]));
    }
    if (result != CAIRN_DEGENERATE) return result;
    d->pieces.items[worst].is_final = true;
    return CAIRN_OK;
}

// Neither stage knows how many steps it will take, so each goes by the most that it could.
static void update_progress(decomposer *d) {
    d->progress = PROGRESS_AT[d->stage];
    if (d->stage != STAGE_CUT && d->stage != STAGE_MERGE) return;
    const float count = (float)d->pieces.count;
    const float share = d->stage == STAGE_CUT ? count / (float)(most_pieces(d) + 1)
                                              : 1 - (float)d->hull_count / count;
    d->progress += share * (PROGRESS_AT[d->stage + 1] - d->progress);
}

cairn_result cairn_decomposer_advance(decomposer *d) {
    cairn_result result = CAIRN_OK;
    if (d->stage == STAGE_ORIENT) {
        if (!solid_orient(&d->allocator, &d->solid)) return CAIRN_NO_MEMORY;
        find_axes(&d->solid);
        if (d->solid.has_sheets) d->tolerance = float_max(d->tolerance, PLATE_SHARE * d->size);
        d->stage = STAGE_WRAP;
    } else if (d->stage == STAGE_WRAP) {
        result = wrap_whole(d);
    } else if (d->stage == STAGE_CUT) {
        result = cut_worst_piece(d);
    } else if (d->stage == STAGE_MERGE) {
        result = merge_pieces(d);
    }
    update_progress(d);
    return result;
}

float cairn_decomposer_progress(const decomposer *d) { return d->progress; }

void cairn_decomposer_destroy(decomposer *d) {
    if (!d) return;
    for (uint32_t i = 0; i < d->pieces.count; ++i) piece_release(d, &d->pieces.items[i]);
    ARRAY_RELEASE(&d->allocator, &d->pieces);
    ARRAY_RELEASE(&d->allocator, &d->vertices);
    ARRAY_RELEASE(&d->allocator, &d->cloud);
    memory_release(&d->allocator, d->costs);
    memory_release(&d->allocator, d->solid.is_open);
    mesh_destroy(&d->allocator, d->solid.mesh);
    const cairn_allocator allocator = d->allocator;
    memory_release(&allocator, d);
}
