#pragma once
#ifdef TUNING
__attribute__((import_module("env"), import_name("tune"))) float tune(const char *name,
                                                                      float value);
#define TUNE(name, value)                                                                          \
    ({                                                                                             \
        static float v;                                                                            \
        static int set;                                                                            \
        if (!set) {                                                                                \
            v = tune(#name, value);                                                                \
            set = 1;                                                                               \
        }                                                                                          \
        v;                                                                                         \
    })
__attribute__((import_module("env"), import_name("count"))) void count_it(const char *name,
                                                                          double value);
#define TALLY(name, value)                                                                         \
    do {                                                                                           \
        if (TUNE(TALLY, 0)) count_it(#name, value);                                                \
    } while (0)
#else
#define TUNE(name, value) ((float)(value))
#define TALLY(name, value)
#endif
