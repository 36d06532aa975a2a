// How far a hull stands out from the solid: the greatest distance from the mesh of any air inside
// it. As in CoACD (Wei, Liu, Ling and Su 2022), that is sought both on the hull and within it.
#include "decompose/decomposer.h"

#include "shape/hull_simplify.h"
#include "shape/mesh_raycast.h"
#include "shape/shape.h"

/// In tolerances: the detail that a hull may lose to save vertices, and the concavity too slight to
/// measure.
static const float SLACK = 0.3f, LEAST_CONCAVITY = 0.125f;

double hull_volume(const hull *h) {
    return shape_mass(&(shape){.type = CAIRN_SHAPE_HULL, .hull = (hull *)h}).mass;
}

cairn_result wrap_of_cloud(decomposer *d, wrap *out_wrap) {

    hull *h = NULL;
    const cairn_result result = hull_approximate(&d->allocator, d->cloud.items, d->cloud.count,
                                                 MAX_HULL_VERTICES, SLACK * d->tolerance, &h);
    if (result != CAIRN_OK) return result;
    aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < h->vertex_count; ++i) bounds = aabb_include(bounds, h->vertices[i]);

    *out_wrap = (wrap){h, bounds, hull_volume(h), LEAST_CONCAVITY * d->tolerance, h->vertices[0]};
    return CAIRN_OK;
}

void wrap_probe(decomposer *d, wrap *w, vec3 point) {
    // A point that is barely deeper is not worth a full search.
    if (solid_is_near(&d->solid, point, 1.02f * w->concavity)) return;
    if (solid_contains(&d->solid, point)) return;
    w->concavity = vec3_length(solid_way_to_surface(&d->solid, point));
    w->deepest = point;
}

// The hull's vertices are in the solid, so a point near one cannot be deep in the air.
static void probe_between(decomposer *d, wrap *w, vec3 from, vec3 to) {
    const float length = vec3_length(vec3_sub(to, from));
    if (length > 2 * w->concavity) wrap_probe(d, w, vec3_lerp(from, to, 0.5f));
    if (length < 12 * w->concavity) return;
    wrap_probe(d, w, vec3_lerp(from, to, 0.25f));
    wrap_probe(d, w, vec3_lerp(from, to, 0.75f));
}

static bool has_vertex(const hull *h, vec3 point) {
    uint32_t i = 0;
    while (i < h->vertex_count && !vec3_is_zero(vec3_sub(h->vertices[i], point))) ++i;
    return i < h->vertex_count;
}

void wrap_probe_surface(decomposer *d, wrap *w, const hull *half) {
    const hull *h = w->hull;
    // Only a plate can have more vertices.
    const bool probes_all = !half || h->vertex_count > MAX_HULL_VERTICES;
    bool is_in_half[MAX_HULL_VERTICES] = {0};
    for (uint32_t v = 0; v < h->vertex_count && !probes_all; ++v) {
        is_in_half[v] = has_vertex(half, h->vertices[v]);
    }

    for (uint32_t e = 0; e < h->half_edge_count; ++e) {
        uint32_t corners[3];
        fan_triangle(h, e, corners);
        const uint32_t hub = corners[0], start = corners[1], end = corners[2];
        const vec3 from = h->vertices[start], to = h->vertices[end];
        const bool bridges = probes_all || is_in_half[start] != is_in_half[end];
        if (e % 2 == 0 && bridges) probe_between(d, w, from, to);
        if (!bridges && is_in_half[hub] == is_in_half[end]) continue;
        if (hub == start || hub == end) continue;
        probe_between(d, w, h->vertices[hub], vec3_lerp(from, to, 0.5f));
    }
}

static float distance_to_leave(const hull *h, sample from) {
    float least = FLT_MAX;
    for (uint32_t face = 0; face < h->face_count; ++face) {
        const float rate = vec3_dot(h->planes[face].normal, from.normal);
        const float depth = -height_over(h->planes[face], from.point);
        if (rate > 0.01f && depth < least * rate) least = depth / rate;
    }
    return least;
}

// The air in front of a sample is deepest where it leaves the hull, or halfway to the next surface.
static void take_sample(decomposer *d, piece *p, sample taken, uint32_t *seen) {
    solid *s = &d->solid;
    const float covered = distance_to_leave(p->wrap.hull, taken);
    const vec3 start = vec3_add_scaled(taken.point, taken.normal, s->grain);
    if (covered <= 2 * s->grain) return;
    if (s->part_count > 1 && solid_contains(s, start)) {
        d->has_overlaps = true;
        return;
    }
    if (covered > p->wrap.concavity) {
        float clear = 2 * covered;
        mesh_first_hit(s->mesh, start, taken.normal, &clear);
        wrap_probe(d, &p->wrap, vec3_add_scaled(taken.point, taken.normal, clear / 2));
    }
    // Once the list is full, each sample has an equal chance of a place (Vitter 1985).
    ++*seen;
    const uint32_t place = p->sample_count < MAX_SAMPLES
                               ? p->sample_count++
                               : (uint32_t)(solid_random(s) * (float)*seen);
    if (place < MAX_SAMPLES) p->samples[place] = taken;
}

static double area_of(const decomposer *d, const fragment *f) {
    return double3_length(area_normal_of(d->vertices.items, f->corners));
}

// Most samples are spread by area. The rest go by count, so that small details get some.
void piece_measure(decomposer *d, piece *p) {
    enum { BY_AREA = 192, BY_COUNT = 64 };
    const uint32_t count = p->fragments.count;
    double area = DBL_MIN, due = 0.5;
    for (uint32_t i = 0; i < count; ++i) area += area_of(d, &p->fragments.items[i]);
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const fragment *f = &p->fragments.items[i];
        due += BY_AREA * area_of(d, f) / area + (double)BY_COUNT / count;
        while (due >= 1) {
            due -= 1;
            const vec3 point = solid_random_point(&d->solid, d->vertices.items, f->corners);
            const vec3 normal = solid_normal(&d->solid, f->triangle);
            take_sample(d, p, (sample){point, normal, f->triangle}, &seen);
            if (!solid_is_sheet(&d->solid, f->triangle)) continue;
            take_sample(d, p, (sample){point, vec3_negate(normal), f->triangle}, &seen);
        }
    }
    // Across a leak, the hull is far from the mesh and yet right.
    if (!d->solid.has_leaks && p->wrap.concavity <= d->tolerance)
        wrap_probe_surface(d, &p->wrap, NULL);
}
