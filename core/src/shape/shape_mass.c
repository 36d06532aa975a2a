// The mass of each type of shape, at unit density.
#include "shape/shape.h"

#include "math/double3.h"

static mass_properties centered(double mass, double xx, double yy, double zz) {
    return (mass_properties){.mass = mass, .inertia = {{xx, 0, 0}, {0, yy, 0}, {0, 0, zz}}};
}

// A cylinder of half height h, and two half balls. About a diameter of its flat face, a half ball
// has 2/5 m r², and its centre is 3/8 r from that face. Moving the face out to h therefore adds
//   m ((h + 3/8 r)² - (3/8 r)²) = m (h² + 3/4 h r).
static mass_properties capsule_mass(double r, double h) {
    const double cylinder = 2 * PI * r * r * h, ball = 4 * PI / 3 * r * r * r;
    const double along = (cylinder / 2 + 0.4 * ball) * r * r;
    const double across =
        cylinder * (r * r / 4 + h * h / 3) + ball * (0.4 * r * r + h * h + 0.75 * h * r);
    return centered(cylinder + ball, across, h > 0 ? along : across, across);
}

static mass_properties box_mass(double3 half) {
    const double mass = 8 * half.x * half.y * half.z;
    const double x = half.x * half.x / 3, y = half.y * half.y / 3, z = half.z * half.z / 3;
    return centered(mass, mass * (y + z), mass * (z + x), mass * (x + y));
}

// The integrals of 1, p and p pᵀ over a solid.
typedef struct {
    double volume, first[3], second[3][3];
} moments;

// For the tetrahedron 0, a, b, c of volume V, with s = a + b + c, the integral of p is V s / 4,
// and that of p pᵀ is V (a aᵀ + b bᵀ + c cᵀ + s sᵀ) / 20.
static void add_tetrahedron(moments *m, double3 a, double3 b, double3 c) {
    const double volume = double3_dot(a, double3_cross(b, c)) / 6;
    const double3 s = double3_add(double3_add(a, b), c);
    const double p[3][4] = {{a.x, b.x, c.x, s.x}, {a.y, b.y, c.y, s.y}, {a.z, b.z, c.z, s.z}};
    m->volume += volume;
    for (int i = 0; i < 3; ++i) {
        m->first[i] += volume / 4 * p[i][3];
        for (int j = 0; j < 3; ++j) {
            const double products =
                p[i][0] * p[j][0] + p[i][1] * p[j][1] + p[i][2] * p[j][2] + p[i][3] * p[j][3];
            m->second[i][j] += volume / 20 * products;
        }
    }
}

static double3 edge_start(const hull *h, uint32_t edge, double3 origin) {
    return double3_sub(double3_from(h->vertices[h->edges[edge].origin]), origin);
}

static moments hull_moments(const hull *h, double3 origin) {
    moments m = {0};
    for (uint32_t face = 0; face < h->face_count; ++face) {
        const uint32_t first = h->face_edges[face];
        const double3 hub = edge_start(h, first, origin);
        for (uint32_t e = h->edges[first].next; h->edges[e].next != first; e = h->edges[e].next) {
            add_tetrahedron(&m, hub, edge_start(h, e, origin), edge_start(h, e ^ 1, origin));
        }
    }
    return m;
}

/// From moments that were taken about `origin`.
static mass_properties mass_of(moments m, vec3 origin) {
    mass_properties result = {.mass = m.volume};
    double spread[3][3]; // The integral of p pᵀ about the centre.
    for (int i = 0; i < 3; ++i) {
        result.center[i] = vec3_at(origin, i) + m.first[i] / m.volume;
        for (int j = 0; j < 3; ++j) {
            spread[i][j] = m.second[i][j] - m.first[i] * m.first[j] / m.volume;
        }
    }
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        result.inertia[i][i] = spread[j][j] + spread[k][k];
        result.inertia[i][j] = result.inertia[j][i] = -spread[i][j];
    }
    return result;
}

// Moments are taken about a vertex, so that a hull far from its own origin loses no digits.
static mass_properties hull_mass(const hull *h) {
    return mass_of(hull_moments(h, double3_from(h->vertices[0])), h->vertices[0]);
}

// A disc of radius r at the height y, of volume V, has the integrals V y of y, V y² of y², and
// V r² / 4 of x² and of z². The map M turns p into M p, and p pᵀ into M p pᵀ Mᵀ.
static void add_disc(moments *m, const mat3 *map, double y, double r_squared, double thickness) {
    const double volume = PI * r_squared * thickness * fabs(mat3_determinant(map));
    m->volume += volume;
    for (int i = 0; i < 3; ++i) {
        const double xi = vec3_at(map->x, i), yi = vec3_at(map->y, i), zi = vec3_at(map->z, i);
        m->first[i] += volume * y * yi;
        for (int j = 0; j < 3; ++j) {
            const double around = xi * vec3_at(map->x, j) + zi * vec3_at(map->z, j);
            m->second[i][j] += volume * (y * y * yi * vec3_at(map->y, j) + r_squared / 4 * around);
        }
    }
}

// The solid is a stack of discs: the part of the bottom ball under its rim, the side, and the part
// of the top ball over its rim. In each, r² is a quadratic in y, so every integrand is a quartic,
// for which Gauss's rule of three points is exact.
mass_properties curved_mass(const curved *c) {
    const double places[3] = {0.5 - sqrt(0.15), 0.5, 0.5 + sqrt(0.15)};
    const double weights[3] = {5.0 / 18, 8.0 / 18, 5.0 / 18};
    const double low = curved_rim_level(c, 0), high = curved_rim_level(c, 1);
    moments m = {0};
    for (int i = 0; i < 3; ++i) {
        const double t = places[i];
        const double r = (1 - t) * curved_rim_radius(c, 0) + t * curved_rim_radius(c, 1);
        add_disc(&m, &c->map, low + t * (high - low), r * r, weights[i] * (high - low));
        for (int end = 0; end < 2 && !c->has_caps; ++end) {
            const double ball = c->radii[end], rim = curved_rim_level(c, end) - c->levels[end];
            const double span = (end ? ball : -ball) - rim, y = rim + t * span;
            add_disc(&m, &c->map, c->levels[end] + y, ball * ball - y * y, weights[i] * fabs(span));
        }
    }
    return mass_of(m, vec3_zero());
}

mass_properties shape_mass(const shape *s) {
    switch (s->type) {
    case CAIRN_SHAPE_SPHERE:
    case CAIRN_SHAPE_CAPSULE:
        return capsule_mass(s->radius, s->half_extents.y);
    case CAIRN_SHAPE_BOX:
        return box_mass(double3_from(s->half_extents));
    case CAIRN_SHAPE_HULL:
        return hull_mass(s->hull);
    case CAIRN_SHAPE_CYLINDER:
        return curved_mass(s->curved);
    default:
        break;
    }
    return (mass_properties){0};
}
