// Bodies. Every call that takes a body can fail with CAIRN_STALE_HANDLE, and every call that takes
// numbers with CAIRN_NOT_FINITE or CAIRN_OUT_OF_RANGE. Calls that change a body wake it.
#ifndef CAIRN_BODY_H
#define CAIRN_BODY_H

#include "cairn/collider.h"

typedef enum {
    CAIRN_BODY_STATIC,    ///< Never moves by itself.
    CAIRN_BODY_KINEMATIC, ///< Moves at the velocity it is given, and nothing can push it.
    CAIRN_BODY_DYNAMIC,
} cairn_body_type;

/// The world's axes along which a dynamic body's centre of mass cannot move, and those about which
/// it cannot turn. Combine them with |.
enum {
    CAIRN_LOCK_X = 1,
    CAIRN_LOCK_Y = 2,
    CAIRN_LOCK_Z = 4,
    CAIRN_LOCK_ROTATION_X = 8,
    CAIRN_LOCK_ROTATION_Y = 16,
    CAIRN_LOCK_ROTATION_Z = 32,
    CAIRN_LOCK_ALL = 63,
};

/// The bounds of a moment of inertia, kg m².
#define CAIRN_MIN_INERTIA 1e-24f
#define CAIRN_MAX_INERTIA 1e30f

/// How a dynamic body's mass is spread, where its colliders should not decide. All zeros lets them.
typedef struct {
    bool has_center;
    cairn_vec3 center; ///< m, body frame. The colliders' inertia moves there with it.
    /// kg m², about the centre, along the principal axes. All three above zero, or all zero.
    cairn_vec3 inertia;
    cairn_quat inertia_rotation; ///< Of those axes, body frame. All zeros means none.
} cairn_mass_distribution;

/// Start from cairn_body_def_default().
typedef struct {
    cairn_body_type type;                ///< Default: dynamic.
    const cairn_collider_def *colliders; ///< One or more.
    uint32_t collider_count;
    cairn_position position;     ///< Of the body's origin. Default: the world's origin.
    cairn_quat rotation;         ///< Default: none.
    cairn_vec3 velocity;         ///< m/s, of the centre of mass. Default: at rest.
    cairn_vec3 angular_velocity; ///< rad/s, world frame. Default: at rest.
    float mass;                  ///< kg; scales the densities to this total. Default: 0, as is.
    cairn_mass_distribution distribution;
    uint32_t locks;        ///< CAIRN_LOCK_ flags. Default: none.
    float linear_damping;  ///< 1/s, zero or more: speed decays as exp(-c t). Default: 0.
    float angular_damping; ///< Likewise for spin. Default: 0.
    float gravity_scale;   ///< Default: 1.
    bool enabled;          ///< Default: true.
} cairn_body_def;

typedef struct {
    cairn_position position; ///< Of the body's origin.
    cairn_position center;   ///< Of mass.
    cairn_quat rotation;
    cairn_vec3 velocity;         ///< m/s, of the centre of mass.
    cairn_vec3 angular_velocity; ///< rad/s, world frame.
    float mass;                  ///< kg. Zero unless dynamic.
    cairn_vec3 inertia;          ///< kg m², along the principal axes. Zero unless dynamic.
    cairn_quat inertia_rotation; ///< Of those axes, body frame.
    cairn_body_type type;
    uint32_t locks;
    bool sleeping; ///< Never true of a static or disabled body.
    bool enabled;
} cairn_body_state;

cairn_body_def cairn_body_def_default(void);

/// A mesh on a dynamic body stands for its convex decomposition, which is made once for the shape.
/// Also fails with CAIRN_WRONG_BODY_TYPE (a dynamic plane or height field, a static body with a
/// velocity), CAIRN_LIMIT or CAIRN_NO_MEMORY.
cairn_result cairn_body_create(cairn_world *world, const cairn_body_def *def,
                               cairn_body_id *out_body);

/// Gives a living body the type, colliders, mass and distribution of `def`, and reads nothing else
/// of it. The body keeps its handle, pose and joints, and its motion unless it becomes static.
/// Contacts that go on send no events. Fails as cairn_body_create() does.
cairn_result cairn_body_redefine(cairn_world *world, cairn_body_id id, const cairn_body_def *def);

/// Destroys its joints too, and wakes whatever it touched.
cairn_result cairn_body_destroy(cairn_world *world, cairn_body_id id);

cairn_result cairn_body_get_state(const cairn_world *world, cairn_body_id id,
                                  cairn_body_state *out_state);

/// These two teleport: nothing on the way is hit, and interpolation does not smear the jump.
cairn_result cairn_body_set_position(cairn_world *world, cairn_body_id id, cairn_position origin);
cairn_result cairn_body_set_rotation(cairn_world *world, cairn_body_id id, cairn_quat rotation);

/// These two fail with CAIRN_WRONG_BODY_TYPE on a static body.
cairn_result cairn_body_set_velocity(cairn_world *world, cairn_body_id id, cairn_vec3 velocity);
cairn_result cairn_body_set_angular_velocity(cairn_world *world, cairn_body_id id,
                                             cairn_vec3 angular_velocity);

/// Has a kinematic body travel at an even speed, pushing and carrying what it meets, so that it is
/// exactly at this pose after `seconds`, rounded to one step or more. There it stops. NULL keeps
/// that part of the present pose. Setting its pose or a velocity calls the move off, and a disabled
/// body ignores it. Fails with CAIRN_WRONG_BODY_TYPE or CAIRN_NO_MEMORY.
cairn_result cairn_body_move_to(cairn_world *world, cairn_body_id id, const cairn_position *origin,
                                const cairn_quat *rotation, double seconds);

/// Also takes away any velocity along a locked axis. Locks act only while the body is dynamic.
cairn_result cairn_body_set_locks(cairn_world *world, cairn_body_id id, uint32_t locks);

/// Scales the inertia with the mass. Fails with CAIRN_WRONG_BODY_TYPE unless the body is dynamic.
cairn_result cairn_body_set_mass(cairn_world *world, cairn_body_id id, float mass);

cairn_result cairn_body_set_damping(cairn_world *world, cairn_body_id id, float linear,
                                    float angular);
cairn_result cairn_body_set_gravity_scale(cairn_world *world, cairn_body_id id, float scale);

/// A disabled body keeps its state and slot, but neither it nor its joints take part in anything.
cairn_result cairn_body_set_enabled(cairn_world *world, cairn_body_id id, bool enabled);

cairn_result cairn_body_wake(cairn_world *world, cairn_body_id id);

/// Forces (N) and torques (N m) act for the whole of the next step, impulses (N s, N m s) at once.
/// All are in the world frame, and a NULL `point` means the centre of mass. They do nothing to a
/// body that is disabled or not dynamic.
cairn_result cairn_body_apply_force(cairn_world *world, cairn_body_id id, cairn_vec3 force,
                                    const cairn_position *point);
cairn_result cairn_body_apply_torque(cairn_world *world, cairn_body_id id, cairn_vec3 torque);
cairn_result cairn_body_apply_impulse(cairn_world *world, cairn_body_id id, cairn_vec3 impulse,
                                      const cairn_position *point);
cairn_result cairn_body_apply_angular_impulse(cairn_world *world, cairn_body_id id,
                                              cairn_vec3 impulse);

#endif
