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

// Adding its length to x halves a point's angle. After four halvings a short series is exact.
float angle_of(float x, float y) {
    if (y == 0) return x < 0 ? (float)PI : 0;
    double along = fabsf(x);
    for (int i = 0; i < 4; ++i) along += sqrt(along * along + (double)y * y);
    const double t = y / along, t2 = t * t;
    const double angle = 16 * t * (1 - t2 * (1.0 / 3 - t2 * (1.0 / 5 - t2 * (1.0 / 7))));
    return (float)(x >= 0 ? angle : (y > 0 ? PI : -PI) - angle);
}

vec3 quat_to_turn(quat q) {
    const float sine = vec3_length(quat_vector(q));
    if (sine == 0) return vec3_zero();
    return vec3_scale(quat_vector(q), copysignf(2, q.w) * angle_of(fabsf(q.w), sine) / sine);
}
