#include "clouds.h"

#include "cairn/cairn.h"

/// Repeats a call that the allocator refused, which must have changed nothing.
#define RETRY(world, call)                                                                         \
    do {                                                                                           \
        const uint64_t before_ = cairn_world_hash(world);                                          \
        cairn_result result_ = (call);                                                             \
        if (result_ == CAIRN_NO_MEMORY) {                                                          \
            assert_int_equal(cairn_world_hash(world), before_);                                    \
            result_ = (call);                                                                      \
        }                                                                                          \
        assert_ok(result_);                                                                        \
    } while (0)

enum { PILE = 7 };

typedef struct {
    cairn_world *world;
    cairn_shape_id shapes[5]; ///< By type.
    cairn_body_id bodies[PILE];
    cairn_joint_id joint;
} pile;

static cairn_body_id add_body(cairn_world *world, cairn_shape_id form, cairn_body_type type,
                              cairn_position place) {
    cairn_collider_def collider = cairn_collider_def_default();
    collider.shape = form;
    collider.surface.material.restitution = 0.3f;
    cairn_body_def def = cairn_body_def_default();
    def.type = type;
    def.colliders = &collider;
    def.collider_count = 1;
    def.position = place;
    cairn_body_id id;
    RETRY(world, cairn_body_create(world, &def, &id));
    return id;
}

/// Every shape over a mesh: a jointed pair, a bullet, and a column with a heavy top.
static pile pile_create(heap_count *count) {
    pile p = {0};
    const cairn_allocator allocator = counted_allocator(count);
    cairn_world_settings settings = cairn_world_settings_default();
    settings.sleep = false;
    if (cairn_world_create(&settings, &allocator, &p.world) == CAIRN_NO_MEMORY)
        assert_ok(cairn_world_create(&settings, &allocator, &p.world));
    vec3 points[12], floor[4];
    prism_points(6, 0.5f, 1, points);
    ring_points(4, 50, 0, floor);
    for (cairn_shape_type type = 0; type <= CAIRN_SHAPE_MESH; ++type) {
        const bool is_mesh = type == CAIRN_SHAPE_MESH;
        const cairn_shape_def def = {.type = type,
                                     .radius = 0.4f,
                                     .height = 0.2f,
                                     .size = {1, 1, 1},
                                     .points = is_mesh ? floor : points,
                                     .point_count = is_mesh ? 4 : 12,
                                     .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                                     .triangle_count = 2};
        RETRY(p.world, cairn_shape_create(p.world, &def, &p.shapes[type]));
    }
    add_body(p.world, p.shapes[CAIRN_SHAPE_MESH], CAIRN_BODY_STATIC, (cairn_position){0});
    for (int i = 0; i < PILE; ++i) {
        const cairn_position place =
            i < 4 ? (cairn_position){2 + 2 * i, 0.51, 0} : (cairn_position){0, i - 3.5, 0};
        p.bodies[i] = add_body(p.world, p.shapes[i < 4 ? i : 2 + i % 2], CAIRN_BODY_DYNAMIC, place);
    }
    assert_ok(cairn_body_set_mass(p.world, p.bodies[PILE - 1], 1e6f));
    assert_ok(cairn_body_set_velocity(p.world, p.bodies[0], (vec3){0, -60, 0}));
    cairn_joint_def joint = cairn_joint_def_default(CAIRN_JOINT_BALL);
    joint.body_a = p.bodies[2];
    joint.body_b = p.bodies[3];
    joint.frame_a.position.x = 2;
    RETRY(p.world, cairn_joint_create(p.world, &joint, &p.joint));
    return p;
}

static uint64_t run(cairn_world *world, int steps) {
    for (int i = 0; i < steps; ++i) RETRY(world, cairn_world_step(world));
    return cairn_world_hash(world);
}

static uint64_t finish(const pile *p, const heap_count *count) {
    const uint64_t hash = run(p->world, 6);
    for (int i = 1; i < PILE; ++i) {
        cairn_body_state body;
        if (cairn_body_get_state(p->world, p->bodies[i], &body) == CAIRN_OK)
            assert_true(body.position.y > 0.3);
    }
    cairn_world_destroy(p->world);
    assert_int_equal(count->live, 0);
    return hash;
}

static uint64_t run_with_stale_calls(bool makes_them) {
    heap_count count = {0};
    const pile p = pile_create(&count);
    const cairn_body_id gone = p.bodies[2];
    assert_ok(cairn_body_destroy(p.world, gone));
    assert_ok(cairn_shape_release(p.world, p.shapes[1]));
    add_body(p.world, p.shapes[0], CAIRN_BODY_DYNAMIC, (cairn_position){-5, 1, 0});
    const cairn_body_id stale[] = {gone, {0, 0}, {UINT32_MAX, 1}};
    for (uint32_t i = 0; makes_them && i < COUNT_OF(stale); ++i) {
        const cairn_body_id id = stale[i];
        const vec3 up = {0, 1, 0};
        const cairn_result results[] = {
            cairn_body_destroy(p.world, id),
            cairn_body_get_state(p.world, id, &(cairn_body_state){0}),
            cairn_body_set_position(p.world, id, (cairn_position){0}),
            cairn_body_set_rotation(p.world, id, quat_identity()),
            cairn_body_set_velocity(p.world, id, up),
            cairn_body_set_angular_velocity(p.world, id, up),
            cairn_body_set_mass(p.world, id, 1),
            cairn_body_set_damping(p.world, id, 1, 1),
            cairn_body_set_gravity_scale(p.world, id, 0),
            cairn_body_set_enabled(p.world, id, false),
            cairn_body_wake(p.world, id),
            cairn_body_apply_force(p.world, id, up, NULL),
            cairn_body_apply_torque(p.world, id, up),
            cairn_body_apply_impulse(p.world, id, up, NULL),
            cairn_body_apply_angular_impulse(p.world, id, up),
            cairn_joint_destroy(p.world, p.joint),
            cairn_shape_release(p.world, p.shapes[1]),
        };
        for (uint32_t k = 0; k < COUNT_OF(results); ++k)
            assert_int_equal(results[k], CAIRN_STALE_HANDLE);
    }
    return finish(&p, &count);
}

TEST(stale_handles_are_refused_and_change_nothing) {
    assert_int_equal(run_with_stale_calls(true), run_with_stale_calls(false));
}

static void give_bad_number(cairn_world *world, cairn_body_id id, float bad) {
    const vec3 vector = {1, bad, 1};
    const cairn_position point = {1, 1, bad};
    cairn_world_settings settings = cairn_world_get_settings(world);
    settings.gravity = vector;
    const cairn_shape_def ball = {.type = CAIRN_SHAPE_SPHERE, .radius = bad};
    const cairn_result results[] = {
        cairn_body_set_position(world, id, point),
        cairn_body_set_rotation(world, id, (quat){0, bad, 0, 1}),
        cairn_body_set_velocity(world, id, vector),
        cairn_body_set_angular_velocity(world, id, vector),
        cairn_body_set_mass(world, id, bad),
        cairn_body_set_damping(world, id, 1, bad),
        cairn_body_set_gravity_scale(world, id, bad),
        cairn_body_apply_force(world, id, vector, NULL),
        cairn_body_apply_force(world, id, (vec3){1, 1, 1}, &point),
        cairn_body_apply_torque(world, id, vector),
        cairn_body_apply_impulse(world, id, (vec3){1, 1, 1}, &point),
        cairn_body_apply_angular_impulse(world, id, vector),
        cairn_world_set_settings(world, &settings),
        cairn_shape_create(world, &ball, &(cairn_shape_id){0}),
    };
    for (uint32_t i = 0; i < COUNT_OF(results); ++i) assert_int_equal(results[i], CAIRN_NOT_FINITE);
}

TEST(bad_input_changes_nothing) {
    heap_count count = {0}, other_count = {0};
    const pile p = pile_create(&count), other = pile_create(&other_count);
    const cairn_body_id id = p.bodies[5];
    give_bad_number(p.world, id, NAN);
    give_bad_number(p.world, id, INFINITY);
    assert_int_equal(cairn_body_set_mass(p.world, id, -1), CAIRN_OUT_OF_RANGE);
    assert_int_equal(cairn_body_set_damping(p.world, id, 1, -1), CAIRN_OUT_OF_RANGE);
    assert_int_equal(cairn_body_set_rotation(p.world, id, (quat){0}), CAIRN_OUT_OF_RANGE);
    cairn_joint_def joint = cairn_joint_def_default(CAIRN_JOINT_BALL);
    joint.body_a = joint.body_b = id;
    assert_int_equal(cairn_joint_create(p.world, &joint, &(cairn_joint_id){0}), CAIRN_SAME_BODY);
    assert_int_equal(finish(&p, &count), finish(&other, &other_count));
}

TEST(storage_grows_and_handles_last) {
    heap_count count = {0};
    const pile p = pile_create(&count);
    const cairn_body_id first =
        add_body(p.world, p.shapes[0], CAIRN_BODY_STATIC, (cairn_position){1, 2, 30});
    for (int i = 0; i < 2000; ++i)
        add_body(p.world, p.shapes[i % 4], CAIRN_BODY_DYNAMIC, (cairn_position){2 * i, 50, 0});
    run(p.world, 2);
    cairn_body_state body;
    assert_ok(cairn_body_get_state(p.world, first, &body));
    assert_true(body.position.x == 1 && body.position.y == 2 && body.position.z == 30);
    assert_int_equal(cairn_world_get_stats(p.world).body_count, PILE + 2002);
    cairn_world_destroy(p.world);
    assert_int_equal(count.live, 0);
}

TEST(a_world_goes_on_whichever_allocation_fails) {
    for (int fail_at = 1;; ++fail_at) {
        heap_count count = {.fail_at = fail_at};
        const pile p = pile_create(&count);
        finish(&p, &count);
        if (count.calls < fail_at) break;
    }
}

TEST(a_steady_step_allocates_nothing) {
    heap_count count = {0};
    const pile p = pile_create(&count);
    run(p.world, 120);
    const int calls = count.calls;
    finish(&p, &count);
    assert_int_equal(count.calls, calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stale_handles_are_refused_and_change_nothing),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(storage_grows_and_handles_last),
        cmocka_unit_test(a_world_goes_on_whichever_allocation_fails),
        cmocka_unit_test(a_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
