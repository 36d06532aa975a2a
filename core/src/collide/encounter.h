// Two moving shapes, looked at now or at any later time. Everything is along the world's axes.
#pragma once

#include "collide/axis.h"
#include "collide/triangle.h"

/// A shape on a body that keeps its velocity and spin.
typedef struct {
    const shape *shape;
    const transform *placement; ///< From the body's centre of mass.
    vec3 velocity;              ///< m/s, of that centre.
    vec3 angular_velocity;      ///< rad/s
    float reach;                ///< m, from that centre to the farthest point of the shape's core.
} moving_shape;

/// Whether `a` may be the first of a pair. A surface comes last, and otherwise the shape with more
/// faces first, since their normals stay put in its own frame.
bool shapes_are_ordered(const shape *a, const shape *b);

/// In the order of shapes_are_ordered().
typedef struct {
    moving_shape a, b;
    vec3 offset; ///< m, from a's centre of mass to b's.
} moving_pair;

/// A patch whose points are measured from a's centre of mass.
typedef struct {
    patch patch;
    vec3 offset;       ///< Taken from a point, this gives its arm on b.
    float radii[2];    ///< m, of a and b: how far each surface stands off its core or its axis.
    bool is_predicted; ///< Whether it is the patch of a later moment.
    bool is_led;       ///< Whether it touches now, but has the arms of the middle of the step.
} touch;

typedef struct {
    const moving_pair *moving;
    float lever_a, lever_b; ///< m, how far each core reaches from the axis of its spin.
    float spin_speed;       ///< m/s, the most by which the two spins can close a gap.

    axis_cache *cache;
    triangle_view triangle; ///< When b is a mesh.

    float time; ///< s. The rest is as of then.
    transform placement_a;
    convex_pair pair;
    pair_axis axis;
} encounter;

/// For a mesh, encounter_set_triangle() must follow. `cache` is used for other shapes.
void encounter_begin(encounter *e, const moving_pair *moving, axis_cache *cache);

/// The box in the mesh's frame of all that can come within `margin` of a in the next `duration`.
aabb encounter_mesh_region(const encounter *e, float margin, float duration);

/// Also goes back to the present.
void encounter_set_triangle(encounter *e, uint32_t triangle);

void encounter_seek(encounter *e, float time);

/// Finds the axis, and returns its gap (m). See find_axis().
float encounter_measure(encounter *e, float cutoff);

/// The same for convex shapes, without starting from the last axis.
void encounter_measure_afresh(encounter *e, float cutoff);

/// The fastest (m/s) that the gap along an axis can now be closing.
float encounter_closing_speed(const encounter *e, const pair_axis *axis);

/// Goes on to the time, which it returns, at which the pair has sunk in by `depth` (m) more. That
/// is `duration` if it does not.
float encounter_advance(encounter *e, float duration, float depth);

/// The patch about the axis last measured. It may have no points.
void encounter_touch(encounter *e, float margin, touch *out_touch);

/// The speed (m/s) at which the bodies part at one point of a touch.
float touch_parting_speed(const touch *t, const moving_pair *moving, uint32_t point);
