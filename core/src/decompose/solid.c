#include "decompose/solid.h"

#include "shape/mesh_raycast.h"

// Knuth's MMIX generator.
float solid_random(solid *s) {
    s->seed = s->seed * 6364136223846793005u + 1442695040888963407u;
    return (float)(s->seed >> 40) * 0x1p-24f;
}

// Marsaglia 1972: a point of the unit disc maps evenly onto the sphere.
vec3 solid_random_direction(solid *s) {
    for (;;) {
        const float u = 2 * solid_random(s) - 1, v = 2 * solid_random(s) - 1;
        const float squared = u * u + v * v;
        if (squared >= 1) continue;
        const float scale = 2 * sqrtf(1 - squared);
        return (vec3){u * scale, v * scale, 1 - 2 * squared};
    }
}

vec3 solid_random_point(solid *s, const vec3 *vertices, const uint32_t corners[3]) {
    const vec3 on_edge = vec3_lerp(vertices[corners[1]], vertices[corners[2]], solid_random(s));
    return vec3_lerp(vertices[corners[0]], on_edge, sqrtf(solid_random(s)));
}

double3 area_normal_of(const vec3 *vertices, const uint32_t corners[3]) {
    return double3_area_normal(double3_from(vertices[corners[0]]),
                               double3_from(vertices[corners[1]]),
                               double3_from(vertices[corners[2]]));
}

vec3 solid_normal(const solid *s, uint32_t triangle) {
    const double3 normal = area_normal_of(s->mesh->vertices, s->mesh->triangles[triangle].corners);
    return double3_round(double3_normalize(normal));
}

// A ray that escapes started in the air, and one that meets the back of a triangle started in the
// solid. One that meets a front tells nothing, as that may be a part within a part. Where there are
// leaks a ray may lie, so the vote needs a lead.
bool solid_contains(solid *s, vec3 point) {
    enum { MAX_RAYS = 12 };
    const int lead = s->has_leaks ? 3 : 1;
    int votes = 0;
    for (int i = 0; i < MAX_RAYS && votes < lead && votes > -lead; ++i) {
        const vec3 direction = solid_random_direction(s);
        float distance = FLT_MAX;
        const uint32_t hit = mesh_first_hit(s->mesh, point, direction, &distance);
        if (hit == NONE) {
            --votes;
        } else if (!solid_is_sheet(s, hit) && vec3_dot(solid_normal(s, hit), direction) > 0) {
            ++votes;
        }
    }
    return votes > 0;
}
