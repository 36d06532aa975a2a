#pragma once
#include <stdlib.h>
#ifdef TUNING
#define TUNE(name, value)                                                                          \
    ({                                                                                             \
        static float v;                                                                            \
        static int set;                                                                            \
        if (!set) {                                                                                \
            const char *s = getenv(#name);                                                         \
            v = s ? atof(s) : (value);                                                             \
            set = 1;                                                                               \
        }                                                                                          \
        v;                                                                                         \
    })
#else
#define TUNE(name, value) ((float)(value))
#endif
