#include "testing.h"

#include "math/envelope.h"
#include "math/wide3.h"

#include <string.h>

TEST(an_envelope_solves_what_a_dense_product_made) {
    enum { MOST = 24 };
    uint64_t seed = 1;
    for (uint32_t size = 1; size <= MOST; ++size) {
        double dense[MOST][MOST] = {{0}}, values[MOST * MOST], x[MOST], b[MOST] = {0};
        envelope_row rows[MOST];
        const envelope m = {size, rows, values};
        for (uint32_t i = 0, start = 0; i < size; start += i + 1 - rows[i].first, ++i) {
            rows[i] = (envelope_row){(uint32_t)random_between(&seed, 0, (float)i + 0.9f), start};
            for (uint32_t j = rows[i].first; j <= i; ++j) {
                dense[i][j] = dense[j][i] = j == i ? (float)size : random_between(&seed, -1, 1);
                *envelope_at(&m, i, j) = dense[i][j];
            }
            x[i] = random_between(&seed, -1, 1);
        }
        for (uint32_t i = 0; i < size; ++i) {
            for (uint32_t j = 0; j < size; ++j) b[i] += dense[i][j] * x[j];
        }
        assert_true(envelope_factor(&m));
        envelope_solve(&m, b);
        for (uint32_t i = 0; i < size; ++i) assert_near(b[i], x[i], 1e-12);
    }
}

TEST(an_indefinite_envelope_has_no_factor) {
    const envelope_row rows[] = {{0, 0}, {0, 1}};
    assert_false(envelope_factor(&(envelope){2, rows, (double[]){1, 2, 1}}));
    assert_false(envelope_factor(&(envelope){2, rows, (double[]){1, NAN, 1}}));
}

TEST(a_symmetric_inverse_undoes_its_matrix_at_any_scale) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 300; ++trial) {
        const mat3 r = mat3_from_quat(random_rotation(&seed));
        const vec3 d = random_vec3(&seed, 0.05f, 1), v = random_vec3(&seed, -1, 1);
        const wide scales = wide_set(1e-25f, 1, 1e25f, 0);
        const vec3 x = vec3_mul(r.x, d), y = vec3_mul(r.y, d), z = vec3_mul(r.z, d);
        const wide_symmetric m = {
            wide_scale(scales, vec3_dot(x, r.x)), wide_scale(scales, vec3_dot(y, r.y)),
            wide_scale(scales, vec3_dot(z, r.z)), wide_scale(scales, vec3_dot(x, r.y)),
            wide_scale(scales, vec3_dot(x, r.z)), wide_scale(scales, vec3_dot(y, r.z))};
        const wide_symmetric inverse = wide_symmetric_inverse(&m, 1e-6f);
        const wide3 back = wide_symmetric_apply(&m, wide_symmetric_apply(&inverse, wide3_splat(v)));
        for (int lane = 0; lane < 3; ++lane) assert_vec3_near(wide3_lane(back, lane), v, 1e-4);
        assert_true(vec3_is_zero(wide3_lane(back, 3)));
    }
}

TEST(a_singular_matrix_gets_a_bounded_inverse) {
    const wide one = wide_splat(1);
    const wide_symmetric inverse =
        wide_symmetric_inverse(&(wide_symmetric){one, one, one, one, one, one}, 0.01f);
    assert_near(wide_lane(inverse.zz, 0), 100, 1e-3);
    assert_near(wide_lane(inverse.xx, 0), 201, 1e-3);
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// IEEE 754 leaves the bits of a NaN open.
#define assert_same(actual, expected)                                                              \
    assert_true(bits_of(actual) == bits_of(expected) || (isnan(actual) && isnan(expected)))

static void check_lane(wide a, wide b, int i) {
    const float x = wide_lane(a, i), y = wide_lane(b, i);
    assert_same(wide_lane(wide_add(a, b), i), x + y);
    assert_same(wide_lane(wide_sub(a, b), i), x - y);
    assert_same(wide_lane(wide_mul(a, b), i), x * y);
    assert_same(wide_lane(wide_div(a, b), i), x / y);
    assert_same(wide_lane(wide_sqrt(a), i), sqrtf(x));
    assert_same(wide_lane(wide_inverse(a), i), 1 / x);
    assert_same(wide_lane(wide_negate(a), i), -x);
    assert_same(wide_lane(wide_abs(a), i), fabsf(x));
    assert_same(wide_lane(wide_add_mul(a, b, b), i), x + y * y);
    assert_same(wide_lane(wide_sub_mul(a, b, b), i), x - y * y);
    assert_same(wide_lane(wide_min(a, b), i), y < x ? y : x);
    assert_same(wide_lane(wide_max(a, b), i), y > x ? y : x);
    assert_same(wide_lane(wide_select(wide_less(a, b), a, b), i), x < y ? x : y);
    assert_int_equal(bits_of(wide_lane(wide_less(a, b), i)), x < y ? UINT32_MAX : 0);
    assert_int_equal(bits_of(wide_lane(wide_less_equal(a, b), i)), x <= y ? UINT32_MAX : 0);
    assert_int_equal(bits_of(wide_lane(wide_equal(a, b), i)), x == y ? UINT32_MAX : 0);
    assert_int_equal(bits_of(wide_lane(wide_and(a, b), i)), bits_of(x) & bits_of(y));
    assert_int_equal(bits_of(wide_lane(wide_or(a, b), i)), bits_of(x) | bits_of(y));
    assert_int_equal(bits_of(wide_lane(wide_xor(a, b), i)), bits_of(x) ^ bits_of(y));
    assert_int_equal(bits_of(wide_lane(wide_and_not(a, b), i)), bits_of(x) & ~bits_of(y));
    assert_int_equal(wide_bits(a) >> i & 1, bits_of(x) >> 31);
}

TEST(each_lane_gives_the_bits_of_scalar_c) {
    const float values[] = {0,       -0.0f,    1,         -1.7f, 0.1f, 1e-42f,
                            FLT_MAX, INFINITY, -INFINITY, NAN,   3,    -FLT_MIN};
    for (int group = 0; group < 12; group += LANES) {
        for (int other = 0; other < 12; ++other) {
            for (int i = 0; i < LANES; ++i)
                check_lane(wide_load(&values[group]), wide_splat(values[other]), i);
        }
    }
}

static void assert_lanes(wide actual, wide expected) {
    assert_true(wide_all(wide_equal(actual, expected)));
}

TEST(lanes_are_moved_and_gathered) {
    const wide a = wide_set(3, 1, 4, 2), b = wide_set(5, 6, 7, 8);
    assert_lanes(WIDE_SHUFFLE(a, b, 3, 0, 2, 1), wide_set(2, 3, 7, 6));
    assert_lanes(wide_zip_low(a, b), wide_set(3, 5, 1, 6));
    assert_lanes(wide_zip_high(a, b), wide_set(4, 7, 2, 8));
    const wide4 columns = wide_transpose(a, b, wide_negate(a), wide_negate(b));
    assert_lanes(columns.x, wide_set(3, 5, -3, -5));
    assert_lanes(columns.y, wide_set(1, 6, -1, -6));
    assert_lanes(columns.z, wide_set(4, 7, -4, -7));
    assert_lanes(columns.w, wide_set(2, 8, -2, -8));
    assert_lanes(wide_set(wide_least(a), wide_greatest(a), wide_sum(a), 0), wide_set(1, 4, 10, 0));
    for (unsigned bits = 1; bits <= ALL_LANES; ++bits)
        assert_int_equal(first_lane(bits), __builtin_ctz(bits));
}

static wide4 splat_quat(quat q) {
    return (wide4){wide_splat(q.x), wide_splat(q.y), wide_splat(q.z), wide_splat(q.w)};
}

TEST(wide_vectors_and_rotations_match_scalar_ones) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 100; ++trial) {
        const quat p = random_rotation(&seed), q = random_rotation(&seed);
        const vec3 u = random_vec3(&seed, -1, 1), v = random_vec3(&seed, -1, 1);
        const wide3 us = wide3_splat(u), vs = wide3_splat(v);
        const wide4 both =
            wide_quat_normalize(wide_quat_mul(splat_quat(p), splat_quat(quat_scale(q, 3))));
        const int lane = trial % LANES;
        assert_near(wide_lane(wide3_dot(us, vs), lane), vec3_dot(u, v), 0);
        assert_vec3_near(wide3_lane(wide3_cross(us, vs), lane), vec3_cross(u, v), 0);
        assert_vec3_near(wide3_lane(wide_quat_rotate(both, vs), lane),
                         quat_rotate(p, quat_rotate(q, v)), 1e-5);
        assert_vec3_near(wide3_lane(wide_quat_unrotate(splat_quat(p), vs), lane),
                         quat_unrotate(p, v), 1e-6);
    }
}

TEST(a_turn_becomes_the_sine_and_cosine_of_its_half) {
    uint64_t seed = 4;
    for (int trial = 0; trial < 1000; ++trial) {
        const vec3 axis = random_direction(&seed);
        const float angle = trial ? powf(10, random_between(&seed, -8, 3)) : 0;
        const quat q = quat_from_turn(vec3_scale(axis, angle));
        assert_vec3_near(quat_vector(q), vec3_scale(axis, sinf(angle / 2)), 1e-6 * angle);
        assert_near(q.w, cosf(angle / 2), 1e-6 * (1 + angle));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_envelope_solves_what_a_dense_product_made),
        cmocka_unit_test(an_indefinite_envelope_has_no_factor),
        cmocka_unit_test(a_symmetric_inverse_undoes_its_matrix_at_any_scale),
        cmocka_unit_test(a_singular_matrix_gets_a_bounded_inverse),
        cmocka_unit_test(each_lane_gives_the_bits_of_scalar_c),
        cmocka_unit_test(lanes_are_moved_and_gathered),
        cmocka_unit_test(wide_vectors_and_rotations_match_scalar_ones),
        cmocka_unit_test(a_turn_becomes_the_sine_and_cosine_of_its_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
