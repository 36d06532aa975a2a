// Reads the values of a command stream. Past the end it gives zeros and notes the failure, so a
// command needs only one check, after all its fields.
#pragma once

#include "cairn/types.h"

#include <math.h>
#include <string.h>

typedef struct {
    const unsigned char *next;
    size_t bytes_left;
    bool failed;
} reader;

/// The next `count` items, in place. NULL when there are not as many.
static inline const void *read_array(reader *in, size_t count, size_t item_size) {
    if (count > in->bytes_left / item_size) {
        in->failed = true;
        return NULL;
    }
    const void *items = in->next;
    in->next += count * item_size;
    in->bytes_left -= count * item_size;
    return items;
}

static inline void read_into(reader *in, void *value, size_t size) {
    const void *source = read_array(in, 1, size);
    if (source) memcpy(value, source, size);
}

#define DEFINE_READ(name, type)                                                                    \
    static inline type name(reader *in) {                                                          \
        type value = {0};                                                                          \
        read_into(in, &value, sizeof value);                                                       \
        return value;                                                                              \
    }

DEFINE_READ(read_word, uint32_t)
DEFINE_READ(read_float, float)
DEFINE_READ(read_double, double)
DEFINE_READ(read_vec3, cairn_vec3)
DEFINE_READ(read_quat, cairn_quat)
DEFINE_READ(read_position, cairn_position)

static inline bool read_flag(reader *in) { return read_word(in) != 0; }

/// A word below `end`.
static inline uint32_t read_below(reader *in, uint32_t end) {
    const uint32_t value = read_word(in);
    if (value < end) return value;
    in->failed = true;
    return 0;
}

/// A NaN leaves a setting as it is.
static inline double read_setting(reader *in, double present) {
    const double value = read_double(in);
    return isnan(value) ? present : value;
}

static inline uint32_t read_whole_setting(reader *in, uint32_t present) {
    const double value = read_setting(in, present);
    if (value >= 0 && value <= UINT32_MAX) return (uint32_t)value;
    in->failed = true;
    return present;
}
