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

// By symmetry the angle is within 22.5° of an axis or a diagonal. There the series
// atan t = t - t³/3 + t⁵/5 - … is soon exact to a float.
float angle_of(float x, float y) {
    if (y == 0) return x < 0 ? (float)PI : 0;
    const double along = fabsf(x), up = fabsf(y), slope = 0.41421356;
    const int octants = up <= slope * along ? 0 : along <= slope * up ? 2 : 1;
    const double t = octants == 0   ? up / along
                     : octants == 2 ? -along / up
                                    : (up - along) / (up + along);
    const double t2 = t * t, t4 = t2 * t2;
    const double even = 1 + t4 * (1.0 / 5 + t4 * (1.0 / 9 + t4 * (1.0 / 13 + t4 * (1.0 / 17))));
    const double odd = 1.0 / 3 + t4 * (1.0 / 7 + t4 * (1.0 / 11 + t4 * (1.0 / 15)));
    const double angle = octants * (PI / 4) + t * (even - t2 * odd);
    return copysignf((float)(x >= 0 ? angle : PI - angle), y);
}

vec3 quat_to_turn(quat q) {
    const float sine = vec3_length(quat_vector(q));
    if (sine == 0) return vec3_zero();
    return vec3_scale(quat_vector(q), copysignf(2, q.w) * angle_of(fabsf(q.w), sine) / sine);
}
