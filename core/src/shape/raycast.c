// Convex shapes are hit in doubles, so that a ray from far away still finds the right normal.
#include "shape/raycast.h"

#include "math/double3.h"
#include "shape/curved_raycast.h"
#include "shape/mesh_raycast.h"

typedef struct {
    double distance; // Negative for a miss.
    double3 normal;
} entry;

static const entry MISS = {.distance = -1};

// Where a ray enters a ball about the origin, which may be behind it. Stepping back from the
// closest approach avoids the textbook discriminant, a difference of two huge squares.
static entry enter_ball(double3 origin, double3 direction, double radius) {
    const double speed_squared = double3_length_squared(direction);
    if (speed_squared == 0) return MISS;
    const double to_closest = -double3_dot(origin, direction) / speed_squared;
    const double3 closest = double3_add_scaled(origin, direction, to_closest);
    const double half_chord_squared = radius * radius - double3_length_squared(closest);
    if (half_chord_squared < 0 || to_closest < 0) return MISS;
    const double back = sqrt(half_chord_squared / speed_squared);
    return (entry){to_closest - back,
                   double3_scale(double3_add_scaled(closest, direction, -back), 1 / radius)};
}

// The capsule lies within an endless cylinder. The height at which the ray is first in that tells
// which part it can meet: the wall, or the ball at that end.
static entry enter_capsule(double3 origin, double3 direction, double radius, double half_height) {
    const double3 radial = {origin.x, 0, origin.z};
    double height = origin.y;
    if (half_height > 0 && double3_length_squared(radial) >= radius * radius) {
        entry wall = enter_ball(radial, (double3){direction.x, 0, direction.z}, radius);
        if (double3_length_squared(wall.normal) == 0) return MISS;
        wall.distance = double_max(wall.distance, 0);
        height += wall.distance * direction.y;
        if (fabs(height) <= half_height) return wall;
    } else if (fabs(height) < half_height) {
        return MISS;
    }
    origin.y -= height < 0 ? -half_height : half_height;
    return enter_ball(origin, direction, radius);
}

// The ray is inside from the last plane that it enters to the first that it leaves.
static entry enter_hull(const hull *h, double3 origin, double3 direction) {
    entry last = MISS;
    double exit = DBL_MAX;
    for (uint32_t i = 0; i < h->face_count; ++i) {
        const double3 normal = double3_from(h->planes[i].normal);
        const double height = double3_dot(normal, origin) - h->planes[i].offset;
        const double descent = -double3_dot(normal, direction);
        if (descent > 0) {
            if (height / descent > last.distance) last = (entry){height / descent, normal};
        } else if (height > 0) {
            return MISS;
        } else if (descent < 0) {
            exit = double_min(exit, height / descent);
        }
    }
    return last.distance <= exit ? last : MISS;
}

static entry enter_plane(double3 normal, double3 origin, double3 direction) {
    const double descent = -double3_dot(normal, direction);
    return descent > 0 ? (entry){double3_dot(normal, origin) / descent, normal} : MISS;
}

static entry enter_convex(const shape *s, double3 origin, double3 direction) {
    if (s->hull) return enter_hull(s->hull, origin, direction);
    if (shape_is_plane(s)) return enter_plane(double3_from(s->normal), origin, direction);
    if (!s->curved) return enter_capsule(origin, direction, s->radius, s->half_extents.y);
    entry found = MISS;
    found.distance = curved_raycast(s->curved, origin, direction, &found.normal);
    return found;
}

bool shape_raycast(const shape *s, vec3 origin, vec3 direction, float max_distance,
                   shape_hit *out_hit) {
    if (s->mesh) return mesh_raycast(s->mesh, origin, direction, max_distance, out_hit);
    const entry found = enter_convex(s, double3_from(origin), double3_from(direction));
    const float distance = (float)found.distance;
    if (!(found.distance >= 0 && distance <= max_distance)) return false;
    *out_hit = (shape_hit){distance, double3_round(found.normal)};
    return true;
}
