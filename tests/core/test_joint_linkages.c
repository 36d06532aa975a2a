// Chains, loops and free bodies that joints hold together, against mechanics.
#include "rig.h"

enum { TURN = CAIRN_AXIS_ROTATION_X };

static double gap_of(const stage *s, cairn_joint_id id) {
    return position_of(s, id, CAIRN_AXIS_DISTANCE);
}

static void check_catenary(cairn_joint_type type) {
    enum { LINKS = 40 };
    // y = a cosh(x / a) is 2 a sinh(x / a) long. It starts as a V of that length.
    const double a = 1.5, half_span = 2, half_length = a * sinh(half_span / a);
    const double drop = sqrt(half_length * half_length - half_span * half_span);
    const stage s = rig_create(GRAVITY);
    cairn_body_id links[LINKS], last = WORLD;
    double from[2] = {-half_span, 0};
    for (int i = 0; i < LINKS; ++i) {
        const double along = 2.0 * (i + 1) / LINKS - 1,
                     to[2] = {along * half_span, drop * (fabs(along) - 1)};
        links[i] = add_bar(&s, from, to, 0.03f, 1);
        assert_ok(cairn_body_set_damping(s.world, links[i], 2, 2));
        add_joint(&s, joint_at(&s, type, last, links[i], from[0], from[1]));
        last = links[i];
        from[0] = to[0], from[1] = to[1];
    }
    const cairn_joint_id end = add_joint(&s, joint_at(&s, type, WORLD, last, half_span, 0));
    stage_run(&s, 480);
    for (int i = 0; i < LINKS; ++i) {
        const vec3 p = off_rig(state_of(&s, links[i]).center);
        assert_near(p.y, a * (cosh(p.x / a) - cosh(half_span / a)), 0.005);
    }
    const vec3 pull = quat_unrotate(ASKEW, joint_state(&s, end).force);
    assert_near(pull.y, LINKS * GRAVITY / 2, 1);
    assert_near(pull.x, a * LINKS * GRAVITY / (2 * half_length), 1);
    cairn_world_destroy(s.world);
}

TEST(a_chain_hangs_as_a_catenary) {
    check_catenary(CAIRN_JOINT_BALL);
    check_catenary(CAIRN_JOINT_HINGE);
}

/// Where circles of radius `first` about p and `second` about q meet, on the left from p to q.
static void meet(const double p[2], double first, const double q[2], double second, double out[2]) {
    const double x = q[0] - p[0], y = q[1] - p[1], d = hypot(x, y);
    const double along = (first * first - second * second + d * d) / (2 * d);
    const double aside = sqrt(first * first - along * along);
    out[0] = p[0] + (along * x - aside * y) / d;
    out[1] = p[1] + (along * y + aside * x) / d;
}

static void check_four_bar(float speed, float rocker_mass) {
    const stage s = rig_create(GRAVITY);
    const double start[2] = {0, 0}, end[2] = {2, 0};
    double pin[2] = {0.5, 0}, knee[2];
    meet(pin, 2, end, 1.5, knee);
    const cairn_body_id crank = add_bar(&s, start, pin, 0.05f, 1);
    const cairn_body_id coupler = add_bar(&s, pin, knee, 0.05f, 1);
    const cairn_body_id rocker = add_bar(&s, end, knee, 0.05f, rocker_mass);
    cairn_joint_def drive = joint_at(&s, CAIRN_JOINT_HINGE, WORLD, crank, 0, 0);
    drive.axes[TURN].motor = motor_of(CAIRN_MOTOR_VELOCITY, 0, speed, INFINITY);
    const cairn_joint_id joints[] = {
        add_joint(&s, drive),
        add_joint(&s, joint_at(&s, CAIRN_JOINT_HINGE, crank, coupler, pin[0], pin[1])),
        add_joint(&s, joint_at(&s, CAIRN_JOINT_HINGE, coupler, rocker, knee[0], knee[1])),
        add_joint(&s, joint_at(&s, CAIRN_JOINT_HINGE, WORLD, rocker, end[0], end[1]))};
    for (int step = 0; step < 1800; ++step) {
        stage_run(&s, 1);
        for (int i = 0; i < 4; ++i) assert_near(gap_of(&s, joints[i]), 0, 1e-4);
        const double angle = position_of(&s, joints[0], TURN);
        meet((double[]){0.5 * cos(angle), 0.5 * sin(angle)}, 2, end, 1.5, knee);
        const vec3 middle = {(float)(knee[0] + end[0]) / 2, (float)knee[1] / 2, 0};
        assert_vec3_near(off_rig(state_of(&s, rocker).center), middle, 2e-4);
        // The loop has three rules too many, which must not build up a load against each other.
        const float across = quat_unrotate(ASKEW, joint_state(&s, joints[3]).force).z;
        assert_near(across, 0, 0.01 * rocker_mass * (GRAVITY + speed * speed));
    }
    assert_near(position_of(&s, joints[0], TURN), 30 * speed, 0.06 * speed);
    cairn_world_destroy(s.world);
}

TEST(a_four_bar_linkage_stays_closed) {
    check_four_bar(3, 1);
    check_four_bar(20, 1);
    check_four_bar(3, 1000);
}

TEST(a_rope_is_slack_until_taut_and_then_keeps_a_swing) {
    const stage s = rig_create(GRAVITY);
    const cairn_body_id bob = add_cube(&s, 1.2, 0, 0.1f, 5);
    cairn_joint_def def = joint_at(&s, CAIRN_JOINT_FREE, WORLD, bob, 1.2, 0);
    def.frame_a.position = vec3_zero();
    def.axes[CAIRN_AXIS_DISTANCE].high = 2;
    const cairn_joint_id rope = add_joint(&s, def);
    stage_run(&s, 30);
    assert_near(state_of(&s, bob).center.y, -GRAVITY / 8, 1e-5);
    // It comes taut 1.6 m down, and keeps only the 1.2 / 2 of its speed that is across the rope.
    const double energy = -5 * GRAVITY * 1.6 * (1 - 0.6 * 0.6);
    stage_run(&s, 10);
    const double kept = body_energy(&s, bob, GRAVITY);
    assert_near(kept, energy, 0.01 * -energy);
    for (int step = 0; step < 1200; ++step) {
        stage_run(&s, 1);
        assert_near(gap_of(&s, rope), 2, 1e-4);
    }
    assert_near(body_energy(&s, bob, GRAVITY), kept, 0.003 * -energy);
    cairn_world_destroy(s.world);
}

TEST(light_ropes_hold_a_load_a_thousand_times_as_heavy) {
    enum { BEADS = 10 };
    const stage s = rig_create(GRAVITY);
    cairn_body_id last = WORLD;
    for (int i = 1; i <= BEADS; ++i) {
        const cairn_body_id bead = add_cube(&s, 0.2 * i, 0, 0.05f, i == BEADS ? 100 : 0.1f);
        cairn_joint_def def = joint_at(&s, CAIRN_JOINT_FREE, last, bead, 0.2 * i, 0);
        def.frame_a = rig_frame(&s, last, 0.2 * (i - 1), 0, quat_identity());
        def.axes[CAIRN_AXIS_DISTANCE].high = 0.2f;
        add_joint(&s, def);
        last = bead;
    }
    for (int step = 0; step < 300; ++step) {
        stage_run(&s, 1);
        assert_true(vec3_length(off_rig(state_of(&s, last).center)) < 2.02);
    }
    assert_near(body_energy(&s, last, GRAVITY), 0, 0.05 * 100 * GRAVITY * 2);
    cairn_world_destroy(s.world);
}

/// m, the drop of the tip under a load there. `rigidity` is EI, or INFINITY for welds.
static double cantilever_drop(float rigidity, float load, float tip_mass) {
    enum { SEGMENTS = 20 };
    const stage s = rig_create(0);
    cairn_body_id last = WORLD;
    for (int i = 0; i < SEGMENTS; ++i) {
        const cairn_body_id next = add_bar(&s, (double[]){0.1 * i, 0}, (double[]){0.1 * (i + 1), 0},
                                           0.05f, i + 1 < SEGMENTS ? 0.5f : tip_mass);
        assert_ok(cairn_body_set_damping(s.world, next, 4, 4));
        cairn_joint_def def = joint_at(&s, isinf(rigidity) ? CAIRN_JOINT_FIXED : CAIRN_JOINT_BALL,
                                       last, next, 0.1 * i, 0);
        // Each joint bends for the beam between two segments' middles, and the root for half that.
        for (int axis = TURN; !isinf(rigidity) && axis <= CAIRN_AXIS_ROTATION_Z; ++axis) {
            def.axes[axis].motor = spring_of(0, rigidity / (i ? 0.1f : 0.05f), 0);
        }
        add_joint(&s, def);
        last = next;
    }
    position tip;
    for (int step = 0; step < 300; ++step) {
        const cairn_body_state end = state_of(&s, last);
        tip = position_add(end.center, quat_rotate(end.rotation, (vec3){0.05f, 0, 0}));
        assert_ok(cairn_body_apply_force(s.world, last, (vec3){0, -load, 0}, &tip));
        stage_run(&s, 1);
    }
    cairn_world_destroy(s.world);
    return -tip.y;
}

TEST(a_cantilever_of_springs_bends_as_a_beam) {
    const float rigidities[] = {200, 5e3f, 1e5f, 1e7f};
    for (int i = 0; i < 4; ++i) {
        const float load = rigidities[i] * 0.004f;
        const double expected = load * 8 / (3 * rigidities[i]);
        assert_near(cantilever_drop(rigidities[i], load, 0.5f), expected, 0.01 * expected);
    }
}

TEST(a_cantilever_of_welds_does_not_bend) {
    assert_near(cantilever_drop(INFINITY, 1000, 0.5f), 0, 1e-4);
    assert_near(cantilever_drop(INFINITY, 5000, 500), 0, 1e-4);
}

/// kg m²/s, about the origin.
static vec3 angular_momentum(const stage *s, cairn_body_id id) {
    const cairn_body_state b = state_of(s, id);
    const quat axes = quat_mul(b.rotation, b.inertia_rotation);
    const vec3 own =
        quat_rotate(axes, vec3_mul(b.inertia, quat_unrotate(axes, b.angular_velocity)));
    return vec3_add_scaled(own, vec3_cross(position_round(b.center), b.velocity), b.mass);
}

TEST(a_tumbling_pair_keeps_its_energy_and_angular_momentum) {
    for (cairn_joint_type type = CAIRN_JOINT_BALL; type <= CAIRN_JOINT_SLIDER; ++type) {
        const stage s = rig_create(0);
        const cairn_body_id a = add_bar(&s, (double[]){-1, 0}, (double[]){0, 0}, 0.2f, 3);
        const cairn_body_id b = add_bar(&s, (double[]){0, 0}, (double[]){0.5, 0.5}, 0.1f, 1);
        add_joint(&s, joint_at(&s, type, a, b, 0, 0));
        assert_ok(cairn_body_apply_angular_impulse(s.world, a, (vec3){0.5f, 1, 1.5f}));
        stage_run(&s, 1);
        const double energy = body_energy(&s, a, 0) + body_energy(&s, b, 0);
        stage_run(&s, 600);
        assert_near(body_energy(&s, a, 0) + body_energy(&s, b, 0), energy, 0.005 * energy);
        assert_vec3_near(vec3_add(angular_momentum(&s, a), angular_momentum(&s, b)),
                         ((vec3){0.5f, 1, 1.5f}), 0.005);
        cairn_world_destroy(s.world);
    }
}

TEST(a_ball_joint_keeps_to_its_cone_and_twist_under_blows) {
    const float cones[] = {0, 0.02f, 0.8f, 2.5f};
    uint64_t seed = 1;
    for (int i = 0; i < 4; ++i) {
        const stage s = rig_create(GRAVITY);
        const cairn_body_id rod = add_bar(&s, (double[]){0, 0}, (double[]){0.5, 0}, 0.1f, 2);
        cairn_joint_def def = joint_at(&s, CAIRN_JOINT_BALL, WORLD, rod, 0, 0);
        def.axes[CAIRN_AXIS_CONE].high = cones[i];
        def.axes[TURN].low = -0.2f;
        def.axes[TURN].high = 0.5f;
        const cairn_joint_id ball = add_joint(&s, def);
        double widest = 0;
        for (int step = 0; step < 1200; ++step) {
            if (step % 30 == 0)
                assert_ok(
                    cairn_body_set_angular_velocity(s.world, rod, random_vec3(&seed, -20, 20)));
            stage_run(&s, 1);
            const vec3 along =
                quat_unrotate(ASKEW, quat_rotate(state_of(&s, rod).rotation, (vec3){1, 0, 0}));
            widest = fmax(widest, atan2f(hypotf(along.y, along.z), along.x));
            assert_near(position_of(&s, ball, TURN), 0.15, 0.36);
        }
        assert_near(widest, cones[i], 0.005);
        cairn_world_destroy(s.world);
    }
}

TEST(a_weak_joint_does_not_stop_the_blow_that_breaks_it) {
    const stage s = rig_create(0);
    const cairn_body_id first = add_cube(&s, 0, 0, 0.2f, 1), second = add_cube(&s, 0.2, 0, 0.2f, 1);
    cairn_joint_def root = joint_at(&s, CAIRN_JOINT_FIXED, WORLD, first, -0.1, 0);
    cairn_joint_def weak = joint_at(&s, CAIRN_JOINT_FIXED, first, second, 0.1, 0);
    root.break_force = 200;
    weak.break_force = 100;
    const cairn_joint_id held = add_joint(&s, root), broken = add_joint(&s, weak);
    assert_ok(cairn_body_set_velocity(s.world, second, quat_rotate(ASKEW, (vec3){10, 0, 0})));
    stage_run(&s, 1);
    const cairn_event_list list = cairn_world_get_events(s.world);
    assert_int_equal(list.count, 1);
    assert_int_equal(list.events[0].joint.index, broken.index);
    assert_near(list.events[0].force, 10 * STEPS_A_SECOND, 1);
    assert_int_equal(cairn_joint_destroy(s.world, broken), CAIRN_STALE_HANDLE);
    assert_ok(cairn_joint_destroy(s.world, held));
    assert_near(vec3_length(state_of(&s, second).velocity), 10, 100.0 / STEPS_A_SECOND);
    cairn_world_destroy(s.world);
}

TEST(impossible_joints_are_refused) {
    const stage s = rig_create(0);
    const cairn_body_id cube = add_cube(&s, 0, 0, 1, 1);
    cairn_joint_id id;
    cairn_joint_def def = joint_at(&s, CAIRN_JOINT_HINGE, cube, cube, 0, 0);
    assert_int_equal(cairn_joint_create(s.world, &def, &id), CAIRN_SAME_BODY);
    def.body_a = WORLD;
    def.axes[TURN].low = 1;
    def.axes[TURN].high = -1;
    assert_int_equal(cairn_joint_create(s.world, &def, &id), CAIRN_OUT_OF_RANGE);
    def.axes[TURN].high = NAN;
    assert_int_equal(cairn_joint_create(s.world, &def, &id), CAIRN_NOT_FINITE);
    assert_int_equal(cairn_world_get_stats(s.world).joint_count, 0);
    cairn_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_hangs_as_a_catenary),
        cmocka_unit_test(a_four_bar_linkage_stays_closed),
        cmocka_unit_test(a_rope_is_slack_until_taut_and_then_keeps_a_swing),
        cmocka_unit_test(light_ropes_hold_a_load_a_thousand_times_as_heavy),
        cmocka_unit_test(a_cantilever_of_springs_bends_as_a_beam),
        cmocka_unit_test(a_cantilever_of_welds_does_not_bend),
        cmocka_unit_test(a_tumbling_pair_keeps_its_energy_and_angular_momentum),
        cmocka_unit_test(a_ball_joint_keeps_to_its_cone_and_twist_under_blows),
        cmocka_unit_test(a_weak_joint_does_not_stop_the_blow_that_breaks_it),
        cmocka_unit_test(impossible_joints_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
