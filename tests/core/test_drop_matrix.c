// Every shape is dropped on every other, in seeded random poses.
#include "stage.h"

/// Drops for each pair of shapes. Define it higher for a longer search.
#ifndef SEEDS
#define SEEDS 1
#endif

/// At about y = 0 near the origin. The last two are bowls, which nothing rolls out of.
static cairn_shape_def random_ground(kind k, uint64_t *seed, storage *room) {
    if (k == PLANE) return (cairn_shape_def){.type = CAIRN_SHAPE_PLANE};
    if (k == SLAB) return (cairn_shape_def){.type = CAIRN_SHAPE_BOX, .size = {200, 1, 200}};
    if (k == HEIGHT_FIELD) {
        for (int i = 0; i < GRID * GRID; ++i) {
            const int column = i % GRID - GRID / 2, row = i / GRID - GRID / 2;
            room->heights[i] =
                0.05f * (float)(column * column + row * row) + random_between(seed, -0.1f, 0);
        }
        return (cairn_shape_def){.type = CAIRN_SHAPE_HEIGHT_FIELD,
                                 .size = {7, 0, 7},
                                 .heights = room->heights,
                                 .height_count = GRID * GRID,
                                 .columns = GRID,
                                 .rows = GRID};
    }
    static const uint32_t FAN[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 1};
    room->points[0] = (vec3){0, -0.5f, 0};
    ring_points(5, 12, 4, room->points + 1);
    return (cairn_shape_def){.type = CAIRN_SHAPE_MESH,
                             .points = room->points,
                             .point_count = 6,
                             .indices = FAN,
                             .triangle_count = 5};
}

typedef struct {
    stage stage;
    actor actors[3]; ///< The ground, then the bodies that fall.
    mass_properties masses[3];
    int count;
} drop;

static void add_actor(drop *d, cairn_shape_def form, cairn_body_def def) {
    d->actors[d->count] = (actor){stage_add(&d->stage, form, def), shape_of(form)};
    d->masses[d->count] = shape_mass(&d->actors[d->count].shape);
    ++d->count;
}

static drop drop_create(kind upper, kind lower, uint64_t seed, float rolling_resistance) {
    drop d = {.stage = stage_create(false)};
    d.stage.material.rolling_resistance = rolling_resistance;
    storage room;
    const kind ground = lower < PLANE ? PLANE : lower;
    add_actor(
        &d, random_ground(ground, &seed, &room),
        body_at(CAIRN_BODY_STATIC, (position){0, ground == SLAB ? -0.5 : 0, 0}, quat_identity()));
    double height = 0.2;
    for (int i = lower < PLANE ? 0 : 1; i < 2; ++i) {
        const cairn_shape_def form = random_solid(i ? upper : lower, &seed, &room);
        const vec3 aside = random_vec3(&seed, -0.1f, 0.1f);
        cairn_body_def def = body_at(CAIRN_BODY_DYNAMIC, (position){aside.x, height + 0.8, aside.z},
                                     random_rotation(&seed));
        def.angular_velocity = random_vec3(&seed, -2, 2);
        add_actor(&d, form, def);
        height += 1.5;
    }
    return d;
}

static float energy_height(const drop *d) {
    double energy = 0, mass = 0;
    for (int i = 1; i < d->count; ++i) {
        const cairn_body_state state = state_of(&d->stage, d->actors[i].id);
        energy += d->masses[i].mass * energy_of(&state, &d->masses[i]);
        mass += d->masses[i].mass;
    }
    return (float)(energy / (mass * GRAVITY));
}

static float deepest_overlap(const drop *d) {
    float depth = 0;
    for (int i = 1; i < d->count; ++i) {
        for (int j = 0; j < i; ++j) {
            const float size =
                float_min(d->actors[i].shape.inner_radius, d->actors[j].shape.inner_radius);
            depth = float_max(depth, -gap_between(&d->stage, &d->actors[i], &d->actors[j]) / size);
        }
    }
    return depth;
}

/// m/s, of the fastest point.
static float top_speed(const drop *d) {
    float speed = 0;
    for (int i = 1; i < d->count; ++i) {
        const cairn_body_state state = state_of(&d->stage, d->actors[i].id);
        const float reach = d->actors[i].shape.core_reach + d->actors[i].shape.radius;
        speed = float_max(speed, vec3_length(state.velocity) +
                                     reach * vec3_length(state.angular_velocity));
    }
    return speed;
}

typedef struct {
    float deepest, last_depth; ///< Overlaps, as shares of the thinner shape's inner radius.
    float gain;                ///< m, the most by which the energy ever rose, as a height.
    bool has_stopped;          ///< Whether nothing moved at 1 mm/s for half a second.
} result;

static result drop_run(kind upper, kind lower, uint64_t seed, float rolling_resistance,
                       int seconds) {
    drop d = drop_create(upper, lower, seed, rolling_resistance);
    result r = {0};
    float lowest = energy_height(&d);
    for (int step = 0, still = 0; step < seconds * STEPS_A_SECOND && !r.has_stopped; ++step) {
        stage_run(&d.stage, 1);
        const float energy = energy_height(&d);
        lowest = float_min(lowest, energy);
        r.gain = float_max(r.gain, energy - lowest);
        r.last_depth = deepest_overlap(&d);
        r.deepest = float_max(r.deepest, r.last_depth);
        still = top_speed(&d) < 1e-3f ? still + 1 : 0;
        r.has_stopped = still == STEPS_A_SECOND / 2;
    }
    for (int i = 0; i < d.count; ++i) shape_destroy(&HEAP, &d.actors[i].shape);
    cairn_world_destroy(d.stage.world);
    return r;
}

/// A blow drives a body that is caught between two others in for a step or two, and pushing it out
/// again lifts them. On the ground alone there is only the error of a step's turn.
static void check_drop(int i, float rolling_resistance, int seconds) {
    const kind upper = i % SOLID_COUNT, lower = i / SOLID_COUNT % KIND_COUNT;
    const result r = drop_run(upper, lower, (uint64_t)i, rolling_resistance, seconds);
    const bool is_sandwich = lower < PLANE;
    const bool has_sunk = r.deepest > (is_sandwich ? 1 : 0.4f) || r.last_depth > 0.04f;
    const bool has_gained = r.gain > (is_sandwich ? 0.02f : 0.01f);
    if (has_sunk || has_gained || (rolling_resistance > 0 && !r.has_stopped)) {
        fail_msg("Drop %d, of kind %d on %d, sank by %g and at last by %g, gained %g m, and %s", i,
                 upper, lower, r.deepest, r.last_depth, r.gain,
                 r.has_stopped ? "stopped" : "went on");
    }
}

static void check_drops(float rolling_resistance, int seconds) {
    for (int i = 0; i < SEEDS * SOLID_COUNT * KIND_COUNT; ++i)
        check_drop(i, rolling_resistance, seconds);
}

TEST(nothing_sinks_or_gains_energy) { check_drops(0, 3); }

TEST(with_rolling_resistance_everything_stops) { check_drops(0.1f, 30); }

TEST(the_hardest_drops_of_a_longer_search_hold) {
    const int spinning[] = {368, 761, 3155, 3446};
    for (size_t i = 0; i < COUNT_OF(spinning); ++i) check_drop(spinning[i], 0, 3);
    check_drop(3103, 0, 3); // The lower is stopped by the ground while the upper pushes it.
    check_drop(598, 0, 3);  // In these two, a heavy body strikes a light one late in a step.
    check_drop(1592, 0.1f, 30);
    check_drop(1991, 0.1f, 30); // These two rest across creases.
    check_drop(59451, 0.1f, 30);
}

TEST(a_ball_does_not_fall_through_the_peaks_of_rough_ground) {
    uint64_t seed = 1;
    static terrain land;
    const cairn_shape_def ball = {.type = CAIRN_SHAPE_SPHERE, .radius = 0.3f},
                          form = terrain_def(&seed, 0.3f, &land);
    stage s = stage_create(false);
    actor ground = {stage_add(&s, form, body_at(CAIRN_BODY_STATIC, (position){0}, quat_identity())),
                    shape_of(form)};
    actor balls[100];
    for (int i = 0; i < 100; ++i) {
        const int column = i % 10, row = i / 10;
        const position over_vertex = {2.0 * column + 2, 1, 2.0 * row + 2};
        balls[i] =
            (actor){stage_add(&s, ball, body_at(CAIRN_BODY_DYNAMIC, over_vertex, quat_identity())),
                    shape_of(ball)};
    }
    for (int step = 0; step < 40; ++step) {
        stage_run(&s, 1);
        for (int i = 0; i < 100; ++i) assert_true(gap_between(&s, &balls[i], &ground) > -5e-3f);
    }
    shape_destroy(&HEAP, &ground.shape);
    cairn_world_destroy(s.world);
}

TEST(a_heap_of_round_shapes_goes_to_sleep) {
    enum { COUNT = 45 };
    stage s = stage_create(true);
    s.material.rolling_resistance = 0.05f;
    for (int i = 0; i < 4; ++i) { // A funnel.
        const cairn_shape_def wall = {.type = CAIRN_SHAPE_PLANE, .normal = {1, 1, 0}};
        stage_add(
            &s, wall,
            body_at(CAIRN_BODY_STATIC, (position){0}, turn_about((vec3){0, 1, 0}, i * PI / 2)));
    }
    uint64_t seed = 2;
    actor heap[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        const int column = i % 3, row = i / 3 % 3, layer = i / 9;
        const cairn_shape_def form = random_solid(CYLINDER + (i + layer) % 9, &seed, &(storage){0});
        const position place = {column - 1.0, 2.0 + layer, row - 1.0};
        heap[i] =
            (actor){stage_add(&s, form, body_at(CAIRN_BODY_DYNAMIC, place, random_rotation(&seed))),
                    shape_of(form)};
    }
    stage_run(&s, 15 * STEPS_A_SECOND);
    for (int i = 0; i < COUNT; ++i) {
        assert_true(state_of(&s, heap[i].id).sleeping);
        for (int j = 0; j < i; ++j) assert_true(gap_between(&s, &heap[i], &heap[j]) > -2e-3f);
    }
    for (int i = 0; i < COUNT; ++i) shape_destroy(&HEAP, &heap[i].shape);
    cairn_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_sinks_or_gains_energy),
        cmocka_unit_test(with_rolling_resistance_everything_stops),
        cmocka_unit_test(the_hardest_drops_of_a_longer_search_hold),
        cmocka_unit_test(a_ball_does_not_fall_through_the_peaks_of_rough_ground),
        cmocka_unit_test(a_heap_of_round_shapes_goes_to_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
