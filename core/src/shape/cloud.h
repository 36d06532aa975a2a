// A cloud of points on a grid of whole numbers, where the side of a plane can be told exactly.
#pragma once

#include "base/memory.h"
#include "math/double3.h"

typedef struct {
    uint32_t count;
    double3 *points;  ///< In cells: whole numbers from 0 to 2³⁰.
    vec3 *originals;  ///< m. The same points before they were snapped.
    double cell;      ///< m
    double tolerance; ///< In cells: how far rounding to floats may have bent a flat face.
} cloud;

/// A large tetrahedron with its corners in a cloud. Lengths are in cells.
typedef struct {
    uint32_t corners[4]; ///< The first three face away from the fourth.
    double width;        ///< Of the cloud, from the first two corners' line toward the third.
    double thickness;    ///< From the plane of the first three to the fourth.
    double3 normal;      ///< Of that plane, with unit length.
} cloud_span;

/// From at least one point, all finite. False when there is no memory.
bool cloud_create(const cairn_allocator *allocator, const vec3 *points, uint32_t count,
                  cloud *out_cloud);

void cloud_destroy(const cairn_allocator *allocator, cloud *c);

cloud_span cloud_measure(const cloud *c);

/// Six times the volume of a tetrahedron of grid points: positive when `p` is on the side of the
/// triangle that `normal`, its double3_area_normal(), faces. The sign is exact.
///
/// The terms reach 2⁹¹, so doubles err by less than 2⁴³. A result too small to trust is thus small
/// enough for 64 bits, and integers give it exactly, however often they wrap on the way.
static inline double grid_volume(const double3 *a, const double3 *b, const double3 *c,
                                 double3 normal, double3 p) {
    const double3 offset = double3_sub(p, *a);
    const double estimate = double3_dot(normal, offset);
    if (fabs(estimate) > 0x1p45) return estimate;

    const double3 u = double3_sub(*b, *a), v = double3_sub(*c, *a);
    const int64_t x = (int64_t)u.y * (int64_t)v.z - (int64_t)u.z * (int64_t)v.y;
    const int64_t y = (int64_t)u.z * (int64_t)v.x - (int64_t)u.x * (int64_t)v.z;
    const int64_t z = (int64_t)u.x * (int64_t)v.y - (int64_t)u.y * (int64_t)v.x;
    return (double)(int64_t)((uint64_t)x * (uint64_t)(int64_t)offset.x +
                             (uint64_t)y * (uint64_t)(int64_t)offset.y +
                             (uint64_t)z * (uint64_t)(int64_t)offset.z);
}
