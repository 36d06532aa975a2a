// Bodies that break, and beams that bend. Either way a body is destroyed, and dynamic pieces take
// its place, with its mass, momentum and angular momentum. They have its rotation, surface,
// damping, locks and exclusions, and each of its joints goes to the piece nearest to it.
//
// Every call fails with CAIRN_STALE_HANDLE, CAIRN_NOT_FINITE, CAIRN_OUT_OF_RANGE, CAIRN_LIMIT or
// CAIRN_NO_MEMORY, and with CAIRN_WRONG_BODY_TYPE unless the body has one collider, which is
// convex.
#ifndef CAIRN_MATTER_H
#define CAIRN_MATTER_H

#include "cairn/shape.h"

/// Of one body at one time.
#define CAIRN_MAX_PIECES 500

/// Start from cairn_fracture_def_default().
typedef struct {
    /// N s, above zero. A hit with more impulse shatters the body in that step, and is spared the
    /// rest. Default: INFINITY.
    float strength;
    uint32_t pieces; ///< From 2. There are fewer if some would be too small. Default: 12.
    uint32_t seed;   ///< Default: 0.
    float min_size;  ///< m. No piece has less volume than a cube of this side. Default: 0.01.
    /// One or more. Above one, its pieces break likewise, with one less. Default: 1.
    uint32_t generations;
    float density; ///< kg/m³, of the pieces of a body that is not dynamic. Default: 1,000.
} cairn_fracture_def;

typedef enum {
    CAIRN_BEAM_LONGEST,
    CAIRN_BEAM_X,
    CAIRN_BEAM_Y,
    CAIRN_BEAM_Z,
} cairn_beam_axis;

/// Start from cairn_beam_def_default().
typedef struct {
    uint32_t segments;    ///< From 2. Default: 10.
    cairn_beam_axis axis; ///< Of the body's frame, along which it lies. Default: the longest.
    float youngs_modulus; ///< Pa, above zero. Default: 1e10, as of wood.
    float poisson_ratio;  ///< From 0 to 0.5. It sets the stiffness in twist. Default: 0.3.
    float damping_ratio;  ///< Of its slowest swing when held at one end. Default: 0.05.
    float yield_stress;   ///< Pa, above zero. Past it a bend is permanent. Default: INFINITY.
    float hardening;      ///< The share of its stiffness that is left past that. Default: 0.01.
    float strength;       ///< Pa, above zero. Past it a joint breaks. Default: INFINITY.
} cairn_beam_def;

typedef enum { CAIRN_PIECE_SHARD, CAIRN_PIECE_SEGMENT } cairn_piece_kind;

typedef struct {
    cairn_body_id whole, body;
    cairn_joint_id joint;  ///< Of a segment, to the one before it. Otherwise none.
    uint32_t number;       ///< Among those of its whole, from 0.
    cairn_piece_kind kind; ///< Only shards, which are what is cut or shattered, have events.
} cairn_piece;

/// Valid until the next call that steps or makes pieces.
typedef struct {
    const cairn_piece *pieces;
    uint32_t count;
} cairn_piece_list;

cairn_fracture_def cairn_fracture_def_default(void);
cairn_beam_def cairn_beam_def_default(void);

/// How a body breaks when it is hit. It is the default while it has no strength, which it loses if
/// a hit finds it too small to break.
cairn_result cairn_body_set_fracture(cairn_world *world, cairn_body_id id,
                                     const cairn_fracture_def *def);
cairn_result cairn_body_get_fracture(const cairn_world *world, cairn_body_id id,
                                     cairn_fracture_def *out_def);

/// Cuts a body in two by a plane of the world. The first piece is behind the normal. If the plane
/// misses, or a piece would be too small, there are none, and the body stays. Here and below a NULL
/// `def` means the body's own, and `out_pieces` may be NULL.
cairn_result cairn_body_cut(cairn_world *world, cairn_body_id id, const cairn_fracture_def *def,
                            cairn_position point, cairn_vec3 normal, cairn_piece_list *out_pieces);

/// Breaks a body into Voronoi cells, which are smaller near `point` unless that is NULL. If there
/// is no room for two, there are none, and the body stays.
cairn_result cairn_body_shatter(cairn_world *world, cairn_body_id id, const cairn_fracture_def *def,
                                const cairn_position *point, cairn_piece_list *out_pieces);

/// Makes a dynamic body into segments of equal length, in order along the axis, with springs
/// between them. Also fails with CAIRN_DEGENERATE if they would be too thin.
cairn_result cairn_body_subdivide(cairn_world *world, cairn_body_id id, const cairn_beam_def *def,
                                  cairn_piece_list *out_pieces);

/// Those that the last step made, and the calls since, in order.
cairn_piece_list cairn_world_get_pieces(const cairn_world *world);

/// The shape of a piece, in its body's frame, for drawing: a hull, or for a segment perhaps a box
/// or a cylinder. The points are valid for as long as the body has that shape, and the world frees
/// them.
cairn_result cairn_piece_get_shape(const cairn_world *world, cairn_body_id id,
                                   cairn_shape_def *out_def);

#endif
