// The digest of a world's state.
#include "world/world.h"

#include <string.h>

/// Each word is multiplied in by the golden ratio, and the high half folded onto the low.
static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static uint64_t mix_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return mix(hash, bits);
}

static uint64_t mix_three(uint64_t hash, double x, double y, double z) {
    return mix_number(mix_number(mix_number(hash, x), y), z);
}

static uint64_t mix_vector(uint64_t hash, vec3 v) { return mix_three(hash, v.x, v.y, v.z); }

static uint64_t mix_fracture(uint64_t hash, const cairn_fracture_def *def) {
    hash = mix_three(hash, def->strength, def->min_size, def->density);
    return mix_three(hash, def->pieces, def->seed, def->generations);
}

/// Of a whole number of words, without padding.
static uint64_t mix_words(uint64_t hash, const void *words, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = mix(hash, word);
    }
    return hash;
}

static uint64_t mix_actors(uint64_t hash, const cairn_world *world) {
    for (uint32_t i = 0; i < world->characters.count; ++i) {
        hash = mix_words(hash, &world->characters.items[i], offsetof(character, gait));
    }
    return mix_words(hash, world->vehicles.items, world->vehicles.count * sizeof(vehicle));
}

uint64_t cairn_world_hash(const cairn_world *world) {
    uint64_t hash = mix_actors(mix(0, 1), world);
    for (uint32_t i = 0; i < world->forces.fields.count; ++i) {
        const force_field *field = &world->forces.fields.items[i];
        if (field->is_live) hash = mix_words(hash, &field->def, sizeof field->def);
    }
    for (uint32_t i = 0; i < world->bodies.count; ++i) {
        const body *b = &world->bodies.items[i];
        if (!b->is_live) continue;
        const rigid *r = &world->rigids.items[i];
        hash = mix(hash, (uint64_t)i << 2 | (uint64_t)b->is_enabled << 1 | body_is_awake(world, i));
        hash = mix_three(hash, b->origin.x, b->origin.y, b->origin.z);
        hash = mix_number(mix_vector(hash, quat_vector(b->rotation)), b->rotation.w);
        hash = mix_vector(mix_vector(hash, r->velocity), r->angular_velocity);
        const breakable *own = breakable_of(&world->matter, body_id_of(world, i));
        if (own) hash = mix_fracture(hash, &own->def);
    }
    return hash;
}
