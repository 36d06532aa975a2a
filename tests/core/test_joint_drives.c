// Springs, motors, friction and limits, against mechanics.
#include "rig.h"

enum { TURN = CAIRN_AXIS_ROTATION_X };

/// A rod of 1 m and 1 kg, hinged at one end, and its inertia there.
#define ROD_INERTIA (1.0 / 3 + 0.05 * 0.05 / 12)
static cairn_joint_def hinged_rod(const stage *s) {
    const cairn_body_id rod = add_bar(s, (double[]){0, 0}, (double[]){1, 0}, 0.05f, 1);
    return joint_at(s, CAIRN_JOINT_HINGE, WORLD, rod, 0, 0);
}

static void check_spring(double hertz, double ratio, float mass) {
    const stage s = rig_create(0);
    const double omega = 2 * PI * hertz, ringing = omega * sqrt(1 - ratio * ratio), start = 0.1;
    const cairn_body_id bob = add_cube(&s, 1 + start, 0, 0.1f, mass);
    cairn_joint_def def = joint_at(&s, CAIRN_JOINT_FREE, WORLD, bob, 1 + start, 0);
    def.frame_a.position = vec3_zero();
    def.axes[CAIRN_AXIS_DISTANCE].motor =
        spring_of(1, (float)(mass * omega * omega), (float)(2 * ratio * omega * mass));
    const cairn_joint_id spring = add_joint(&s, def);
    for (int step = 1; step <= 5 * STEPS_A_SECOND / hertz; ++step) {
        stage_run(&s, 1);
        const double t = (double)step / STEPS_A_SECOND;
        const double exact = start * exp(-ratio * omega * t) *
                             (cos(ringing * t) + ratio * omega / ringing * sin(ringing * t));
        assert_near(position_of(&s, spring, CAIRN_AXIS_DISTANCE) - 1, exact, 0.02 * start);
    }
    cairn_world_destroy(s.world);
}

TEST(a_spring_follows_the_damped_oscillator_for_five_cycles) {
    const double ratios[] = {0, 0.05, 0.3, 0.95}, frequencies[] = {0.5, 2, 5};
    for (int i = 0; i < 12; ++i)
        check_spring(frequencies[i % 3], ratios[i / 3], i % 2 ? 0.01f : 900);
}

TEST(a_spring_of_any_stiffness_sags_by_its_load) {
    for (int power = 2; power <= 10; power += 2) {
        const float stiffness = (float)pow(10, power);
        const stage s = rig_create(GRAVITY);
        cairn_joint_def def = hinged_rod(&s);
        def.axes[TURN].motor = spring_of(0, stiffness, sqrtf(stiffness));
        const cairn_joint_id hinge = add_joint(&s, def);
        stage_run(&s, 180);
        const double sag = GRAVITY / 2 / stiffness;
        assert_near(position_of(&s, hinge, TURN), -sag, 0.003 * sag + 3e-7);
        cairn_world_destroy(s.world);
    }
}

TEST(a_spring_keeps_what_it_gave_past_its_yield) {
    const stage s = rig_create(0);
    cairn_joint_def def = hinged_rod(&s);
    def.axes[TURN].motor = spring_of(0, 100, 30);
    def.axes[TURN].motor.yield_load = 10;
    def.axes[TURN].motor.hardening = 0.25f;
    const cairn_joint_id hinge = add_joint(&s, def);
    // 15 N m bends it 10 / 100 + 5 / 25, and it springs back 15 / 100.
    const float torques[] = {8, 0, 15, 0}, angles[] = {0.08f, 0, 0.3f, 0.15f};
    for (int i = 0; i < 4; ++i) {
        for (int step = 0; step < 600; ++step) {
            const vec3 torque = quat_rotate(ASKEW, (vec3){0, 0, torques[i]});
            assert_ok(cairn_body_apply_torque(s.world, def.body_b, torque));
            stage_run(&s, 1);
        }
        assert_near(position_of(&s, hinge, TURN), angles[i], 0.001);
    }
    cairn_world_destroy(s.world);
}

TEST(a_motor_stalls_at_its_torque) {
    const stage s = rig_create(GRAVITY);
    cairn_joint_def def = hinged_rod(&s);
    def.frame_a.rotation = quat_mul(def.frame_a.rotation, turn_about((vec3){1, 0, 0}, -PI / 2));
    assert_ok(cairn_body_set_rotation(s.world, def.body_b,
                                      quat_mul(ASKEW, turn_about((vec3){0, 0, 1}, -PI / 2))));
    assert_ok(cairn_body_set_position(s.world, def.body_b, on_rig(0, -0.5)));
    assert_ok(cairn_body_set_damping(s.world, def.body_b, 2, 2));
    def.axes[TURN].motor = motor_of(CAIRN_MOTOR_VELOCITY, 0, 1, 3);
    const cairn_joint_id hinge = add_joint(&s, def);
    stage_run(&s, 600);
    assert_near(sin(position_of(&s, hinge, TURN)) * GRAVITY / 2, 3, 0.01);
    assert_near(joint_state(&s, hinge).motor_loads[TURN], 3, 0.001);
    assert_near(joint_state(&s, hinge).force.y, GRAVITY, 0.01);
    cairn_world_destroy(s.world);
}

TEST(a_motor_speeds_up_by_its_torque_and_counts_whole_turns) {
    const stage s = rig_create(0);
    cairn_joint_def def = hinged_rod(&s);
    def.axes[TURN].motor = motor_of(CAIRN_MOTOR_VELOCITY, 0, 20, 2);
    const cairn_joint_id hinge = add_joint(&s, def);
    const double rate = 2 / ROD_INERTIA, reached = 20 / rate;
    stage_run(&s, 120);
    assert_near(joint_state(&s, hinge).velocities[TURN], 2 * rate, 0.02);
    stage_run(&s, 480);
    assert_near(joint_state(&s, hinge).velocities[TURN], 20, 0.001);
    assert_near(position_of(&s, hinge, TURN), 20 * (10 - reached / 2), 0.2);
    cairn_world_destroy(s.world);
}

TEST(friction_holds_below_its_load_and_drags_above) {
    for (int holds = 0; holds < 2; ++holds) {
        const stage s = rig_create(GRAVITY);
        const cairn_body_id block = add_cube(&s, 0, 0, 0.2f, 2);
        cairn_joint_def def = joint_at(&s, CAIRN_JOINT_SLIDER, WORLD, block, 0.3, 0.1);
        const quat slope = turn_about((vec3){0, 0, 1}, -PI / 6);
        def.frame_a.rotation = quat_mul(def.frame_a.rotation, slope);
        def.frame_b.rotation = quat_mul(def.frame_b.rotation, slope);
        def.axes[CAIRN_AXIS_X].friction = holds ? 1.01f * GRAVITY : 4;
        const cairn_joint_id slider = add_joint(&s, def);
        stage_run(&s, 120);
        assert_near(position_of(&s, slider, CAIRN_AXIS_X), holds ? 0 : GRAVITY - 4, 0.001);
        assert_near(position_of(&s, slider, CAIRN_AXIS_Y), 0, 1e-4);
        cairn_world_destroy(s.world);
    }
}

TEST(limits_of_any_width_stop_a_fast_rod) {
    const float widths[] = {0, 1e-3f, 1, 3.1f, 4, 20};
    for (int i = 0; i < 12; ++i) {
        const stage s = rig_create(0);
        const float width = widths[i / 2], sign = i % 2 ? -1 : 1;
        cairn_joint_def def = hinged_rod(&s);
        def.axes[TURN].low = -width;
        def.axes[TURN].high = width;
        const cairn_joint_id hinge = add_joint(&s, def);
        const vec3 blow = quat_rotate(ASKEW, (vec3){0, 0, sign * 10});
        assert_ok(cairn_body_apply_angular_impulse(s.world, def.body_b, blow));
        for (int step = 0; step < 90; ++step) {
            stage_run(&s, 1);
            assert_true(fabs(position_of(&s, hinge, TURN)) < width + 2e-3);
        }
        assert_near(position_of(&s, hinge, TURN), sign * width, 0.01);
        cairn_world_destroy(s.world);
    }
}

TEST(an_unbounded_motor_stops_at_a_limit_and_leaves_it_at_once) {
    const stage s = rig_create(GRAVITY);
    cairn_joint_def def = hinged_rod(&s);
    def.axes[TURN].high = 1;
    def.axes[TURN].motor = motor_of(CAIRN_MOTOR_VELOCITY, 0, 2, INFINITY);
    const cairn_joint_id hinge = add_joint(&s, def);
    stage_run(&s, 600);
    assert_near(position_of(&s, hinge, TURN), 1, 1e-4);
    def.axes[TURN].motor.velocity = -2;
    assert_ok(cairn_joint_set_def(s.world, hinge, &def));
    stage_run(&s, 15);
    assert_near(position_of(&s, hinge, TURN), 0.5, 1e-3);
    cairn_world_destroy(s.world);
}

TEST(the_only_free_rotation_turns_for_ever_whichever_it_is) {
    for (int axis = TURN; axis <= CAIRN_AXIS_ROTATION_Z; ++axis) {
        const stage s = rig_create(GRAVITY);
        cairn_joint_def def =
            joint_at(&s, CAIRN_JOINT_FIXED, WORLD, add_cube(&s, 0, 0, 0.5f, 3), 0.1, 0.2);
        def.axes[axis] = (cairn_axis_def){-INFINITY, INFINITY, 0,
                                          motor_of(CAIRN_MOTOR_VELOCITY, 0, 5, INFINITY)};
        const cairn_joint_id axle = add_joint(&s, def);
        stage_run(&s, 240);
        for (int other = 0; other <= CAIRN_AXIS_ROTATION_Z; ++other) {
            assert_near(position_of(&s, axle, other), other == axis ? 20 : 0,
                        other == axis ? 0.02 : 1e-3);
        }
        cairn_world_destroy(s.world);
    }
}

TEST(a_motor_reaches_any_pose_within_its_torque) {
    uint64_t seed = 3;
    for (int i = 0; i < 20; ++i) {
        const stage s = rig_create(GRAVITY);
        const cairn_body_id rod = add_bar(&s, (double[]){0, 0}, (double[]){1, 0}, 0.1f, 1);
        cairn_joint_def def = joint_at(&s, CAIRN_JOINT_BALL, WORLD, rod, 0, 0);
        def.pose = random_rotation(&seed);
        def.axes[CAIRN_AXIS_POSE].motor = motor_of(CAIRN_MOTOR_POSITION, 0, 0, 20);
        const cairn_joint_id ball = add_joint(&s, def);
        for (int step = 0; step < 180; ++step) {
            stage_run(&s, 1);
            assert_true(vec3_length(joint_state(&s, ball).torque) < 20.01);
        }
        const quat reached = state_of(&s, rod).rotation;
        assert_near(
            vec3_length(quat_to_turn(quat_mul(reached, quat_conjugate(quat_mul(ASKEW, def.pose))))),
            0, 1e-3);
        cairn_world_destroy(s.world);
    }
}

TEST(a_slow_motor_keeps_its_body_awake_and_one_that_has_arrived_does_not) {
    const stage s = stage_create(true);
    cairn_joint_def def = hinged_rod(&s);
    def.axes[TURN].motor = motor_of(CAIRN_MOTOR_POSITION, 0.01f, 0.002f, 50);
    const cairn_joint_id hinge = add_joint(&s, def);
    stage_run(&s, 240);
    assert_near(position_of(&s, hinge, TURN), 0.008, 1e-4);
    for (int step = 0; step < 180; ++step) {
        assert_ok(cairn_joint_get_def(s.world, hinge, &def));
        assert_ok(cairn_joint_set_def(s.world, hinge, &def));
        stage_run(&s, 1);
    }
    assert_true(state_of(&s, def.body_b).sleeping);
    cairn_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_follows_the_damped_oscillator_for_five_cycles),
        cmocka_unit_test(a_spring_of_any_stiffness_sags_by_its_load),
        cmocka_unit_test(a_spring_keeps_what_it_gave_past_its_yield),
        cmocka_unit_test(a_motor_stalls_at_its_torque),
        cmocka_unit_test(a_motor_speeds_up_by_its_torque_and_counts_whole_turns),
        cmocka_unit_test(friction_holds_below_its_load_and_drags_above),
        cmocka_unit_test(limits_of_any_width_stop_a_fast_rod),
        cmocka_unit_test(an_unbounded_motor_stops_at_a_limit_and_leaves_it_at_once),
        cmocka_unit_test(the_only_free_rotation_turns_for_ever_whichever_it_is),
        cmocka_unit_test(a_motor_reaches_any_pose_within_its_torque),
        cmocka_unit_test(a_slow_motor_keeps_its_body_awake_and_one_that_has_arrived_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
