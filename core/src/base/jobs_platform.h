// What threads need of their platform: pthreads, or the atomics of WebAssembly.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__wasm__)

/// WebAssembly can give up its core only by sleeping, which costs about 0.1 ms, so it does so late.
enum { SPINS_BEFORE_YIELD = 1 << 15, NAP_NANOSECONDS = 50000 };

typedef struct {
    char unused;
} platform_bell;

/// There is no pause instruction. A fence also leaves the core to its other hardware thread.
static inline void platform_pause(void) { atomic_thread_fence(memory_order_seq_cst); }

/// A page's main thread traps if it waits, so it may not block.
static inline void platform_yield(bool may_block) {
    int never_rung = 0;
    if (may_block) __builtin_wasm_memory_atomic_wait32(&never_rung, 0, NAP_NANOSECONDS);
}

static inline bool bell_create(platform_bell *bell) { return bell; }
static inline void bell_destroy(platform_bell *bell) { (void)bell; }

static inline void bell_wait_while(platform_bell *bell, atomic_int *word, int value) {
    (void)bell;
    while (atomic_load(word) == value) __builtin_wasm_memory_atomic_wait32((int *)word, value, -1);
}

static inline void bell_ring(platform_bell *bell, atomic_int *word) {
    (void)bell;
    __builtin_wasm_memory_atomic_notify((int *)word, UINT32_MAX);
}

#else

#include <pthread.h>
#include <sched.h>

enum { SPINS_BEFORE_YIELD = 1 << 10 };

/// What sleepers wait on for a word to change.
typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} platform_bell;

static inline void platform_pause(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static inline void platform_yield(bool may_block) {
    (void)may_block;
    sched_yield();
}

static inline bool bell_create(platform_bell *bell) {
    if (pthread_mutex_init(&bell->mutex, NULL) != 0) return false;
    if (pthread_cond_init(&bell->changed, NULL) == 0) return true;
    pthread_mutex_destroy(&bell->mutex);
    return false;
}

static inline void bell_destroy(platform_bell *bell) {
    pthread_cond_destroy(&bell->changed);
    pthread_mutex_destroy(&bell->mutex);
}

static inline void bell_wait_while(platform_bell *bell, atomic_int *word, int value) {
    pthread_mutex_lock(&bell->mutex);
    while (atomic_load(word) == value) pthread_cond_wait(&bell->changed, &bell->mutex);
    pthread_mutex_unlock(&bell->mutex);
}

/// Call it after changing the word.
static inline void bell_ring(platform_bell *bell, atomic_int *word) {
    (void)word;
    pthread_mutex_lock(&bell->mutex);
    pthread_cond_broadcast(&bell->changed);
    pthread_mutex_unlock(&bell->mutex);
}

#endif

/// One turn of a wait that has taken `spins` turns. A long one gives way to other threads, since
/// the awaited one may have no core.
static inline void platform_spin(uint64_t spins, bool may_block) {
    if (spins < SPINS_BEFORE_YIELD) {
        platform_pause();
    } else {
        platform_yield(may_block);
    }
}
