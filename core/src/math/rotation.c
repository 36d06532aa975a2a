#include "math/rotation.h"

// Halves the angle until a short Taylor series is exact to a float, then squares the rotation
// back up.
quat quat_from_turn(vec3 turn) {
    enum { MAX_HALVINGS = 64 };
    vec3 half = vec3_scale(turn, 0.5f);
    int halvings = 0;
    for (; vec3_length_squared(half) > 0.0625f && halvings < MAX_HALVINGS; ++halvings) {
        half = vec3_scale(half, 0.5f);
    }
    const float a2 = vec3_length_squared(half);
    const vec3 axis = vec3_scale(half, 1 - a2 * (1.0f / 6 - a2 * (1.0f / 120)));
    quat q = {axis.x, axis.y, axis.z, 1 - a2 * (0.5f - a2 * (1.0f / 24 - a2 * (1.0f / 720)))};
    for (; halvings > 0; --halvings) q = quat_normalize(quat_mul(q, q));
    return q;
}
