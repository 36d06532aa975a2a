#include "shape/cloud.h"

#include "math/aabb.h"

#include <string.h>

// The smallest power of two that spans `extent` in 2³⁰ steps. It is finer than a float, and being
// a power of two, leaves round coordinates that were coplanar exactly so.
static double cell_size(double extent) {
    double cell = 1;
    while (cell * 0x1p30 < extent) cell *= 2;
    while (cell * 0x1p29 >= extent && extent > 0) cell /= 2;
    return cell;
}

static double nearest_whole(double positive) { return (int32_t)(positive + 0.5); }

bool cloud_create(const cairn_allocator *allocator, const vec3 *points, uint32_t count,
                  cloud *out_cloud) {
    double3 *snapped = memory_allocate(allocator, count, sizeof(double3) + sizeof(vec3));
    if (!snapped) return false;
    vec3 *originals = memcpy(snapped + count, points, count * sizeof *points);

    aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < count; ++i) bounds = aabb_include(bounds, points[i]);
    const double3 low = double3_from(bounds.min), size = double3_sub(double3_from(bounds.max), low);
    const double extent = double_max(double_max(size.x, size.y), size.z);
    const double cell = cell_size(extent), per_metre = 1 / cell;
    for (uint32_t i = 0; i < count; ++i) {
        const double3 p = double3_scale(double3_sub(double3_from(points[i]), low), per_metre);
        snapped[i] = (double3){nearest_whole(p.x), nearest_whole(p.y), nearest_whole(p.z)};
    }

    // Storing a point errs in proportion to its coordinates, and turning it, to the cloud's size.
    // The cap keeps the form of a cloud so far away that floats can barely draw it.
    const double reach = vec3_greatest(vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max)));
    const double tolerance = double_min(3 * (double)FLT_EPSILON * (reach + extent), extent / 64);
    *out_cloud = (cloud){count, snapped, originals, cell, tolerance * per_metre};
    return true;
}

void cloud_destroy(const cairn_allocator *allocator, cloud *c) {
    memory_release(allocator, c->points);
    c->points = NULL;
}

static double3 part_across(double3 v, double3 axis) {
    return double3_add_scaled(v, axis, -double3_dot(v, axis));
}

// The point farthest from the line along a unit `axis`, or from `origin` when `axis` is zero.
static uint32_t farthest_from(const cloud *c, double3 origin, double3 axis) {
    uint32_t farthest = 0;
    double most = 0;
    for (uint32_t i = 0; i < c->count; ++i) {
        const double squared =
            double3_length_squared(part_across(double3_sub(c->points[i], origin), axis));
        if (squared <= most) continue;
        most = squared;
        farthest = i;
    }
    return farthest;
}

cloud_span cloud_measure(const cloud *c) {
    const double3 *points = c->points, no_axis = {0, 0, 0};
    const uint32_t first = farthest_from(c, points[0], no_axis);
    const double3 origin = points[first];
    const uint32_t second = farthest_from(c, origin, no_axis);
    const double3 along = double3_normalize(double3_sub(points[second], origin));
    const uint32_t third = farthest_from(c, origin, along);
    const double3 aside = part_across(double3_sub(points[third], origin), along);
    if (double3_length(aside) < 1) return (cloud_span){0}; // A line: `aside` is only rounding.
    const double3 across = double3_normalize(aside);
    const double3 normal = double3_area_normal(origin, points[second], points[third]);

    uint32_t fourth = first;
    double left = 0, right = 0, largest = 0;
    for (uint32_t i = 0; i < c->count; ++i) {
        const double offset = double3_dot(double3_sub(points[i], origin), across);
        left = double_min(left, offset);
        right = double_max(right, offset);
        const double volume =
            grid_volume(&origin, &points[second], &points[third], normal, points[i]);
        if (fabs(volume) <= fabs(largest)) continue;
        largest = volume;
        fourth = i;
    }
    const bool flip = largest > 0;
    return (cloud_span){.corners = {first, flip ? third : second, flip ? second : third, fourth},
                        .width = right - left,
                        .thickness = fabs(largest) / double3_length(normal),
                        .normal = double3_normalize(normal)};
}
