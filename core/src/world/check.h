// Checks on the numbers that callers give.
#pragma once

#include "cairn/shape.h"
#include "math/rotation.h"

/// Leaves the calling function with the result, unless it is CAIRN_OK.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const cairn_result result_ = (call);                                                       \
        if (result_ != CAIRN_OK) return result_;                                                   \
    } while (0)

static inline cairn_result check_range(double value, double low, double high) {
    if (!isfinite(value)) return CAIRN_NOT_FINITE;
    return value >= low && value <= high ? CAIRN_OK : CAIRN_OUT_OF_RANGE;
}

static inline cairn_result check_not_negative(double value) {
    return check_range(value, 0, CAIRN_MAX_COORDINATE);
}

static inline cairn_result check_coordinate(double value) {
    return check_range(value, -CAIRN_MAX_COORDINATE, CAIRN_MAX_COORDINATE);
}

static inline cairn_result check_position(position p) {
    if (!position_is_finite(p)) return CAIRN_NOT_FINITE;
    TRY(check_coordinate(p.x));
    TRY(check_coordinate(p.y));
    return check_coordinate(p.z);
}

static inline cairn_result check_vector(vec3 v) {
    return check_position((position){v.x, v.y, v.z});
}

/// A place on a body.
static inline cairn_result check_offset(vec3 v) {
    TRY(check_vector(v));
    return check_range(vec3_greatest(vec3_abs(v)), 0, CAIRN_MAX_LENGTH);
}

/// Makes a unit quaternion. One that already is, within rounding, keeps its bits, so that a pose
/// which is read and written back is the same pose.
static inline cairn_result check_rotation(quat *q) {
    if (!vec3_is_finite(quat_vector(*q)) || !isfinite(q->w)) return CAIRN_NOT_FINITE;
    const float largest = float_max(vec3_greatest(vec3_abs(quat_vector(*q))), fabsf(q->w));
    if (largest < FLT_MIN) return CAIRN_OUT_OF_RANGE;
    if (fabsf(quat_dot(*q, *q) - 1) > 4 * FLT_EPSILON) {
        *q = quat_normalize(quat_scale(*q, 1 / largest));
    }
    return CAIRN_OK;
}
