// The values that every part of the API shares.
#ifndef CAIRN_TYPES_H
#define CAIRN_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CAIRN_VERSION "0.1.0"

#define CAIRN_MAX_BODIES 500000
#define CAIRN_MAX_JOINTS 500000
#define CAIRN_MAX_TRIANGLES 5000000

/// The bound on each coordinate of a position (m), velocity (m/s, rad/s) or gravity (m/s²).
#define CAIRN_MAX_COORDINATE 1e12

typedef enum {
    CAIRN_OK,
    CAIRN_NO_MEMORY,
    CAIRN_NOT_FINITE,      ///< A number is NaN or infinite.
    CAIRN_OUT_OF_RANGE,    ///< A number is outside the range that its field documents.
    CAIRN_STALE_HANDLE,    ///< The body, joint or shape is gone, or never existed.
    CAIRN_LIMIT,           ///< One of the CAIRN_MAX_ limits would be passed.
    CAIRN_DEGENERATE,      ///< Hull points on one line, or a mesh with no triangle of any area.
    CAIRN_BAD_INDEX,       ///< A mesh index is past the last vertex.
    CAIRN_WRONG_BODY_TYPE, ///< Such as a mesh on a dynamic body, or a velocity on a static one.
    CAIRN_SAME_BODY,       ///< A joint from a body to itself.
    CAIRN_CANCELLED,       ///< A progress callback asked to stop.
    CAIRN_DAMAGED,         ///< Bytes that are cut off, altered, or not a snapshot.
    CAIRN_OTHER_RELEASE,   ///< A snapshot from another release, or another kind of machine.
} cairn_result;

typedef struct {
    float x, y, z;
} cairn_vec3;

/// A point of the world, m. Doubles keep a scene as exact far from the origin as near it.
typedef struct {
    double x, y, z;
} cairn_position;

/// A rotation. Calls normalise what they are given, and refuse zero as CAIRN_OUT_OF_RANGE.
typedef struct {
    float x, y, z, w;
} cairn_quat;

typedef struct cairn_world cairn_world;

/// Handles. All zeros means none, and the handle of something destroyed is refused, until a
/// restore.
typedef struct {
    uint32_t index, generation;
} cairn_shape_id;

/// `index` is also the body's slot in the transform buffers.
typedef struct {
    uint32_t index, generation;
} cairn_body_id;

typedef struct {
    uint32_t index, generation;
} cairn_joint_id;

/// Where a world gets its memory. All zeros means the C library's heap.
typedef struct {
    void *(*allocate)(void *context, size_t bytes); ///< Aligned to 16 bytes, or NULL on failure.
    void (*release)(void *context, void *block);
    void *context;
} cairn_allocator;

#endif
