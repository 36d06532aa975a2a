#include "collide/least_gap.h"

float least_gap_at(const moving_pair *moving, float time, float cutoff, axis_cache *cache,
                   narrow_scratch *scratch, const cairn_allocator *allocator) {
    encounter e;
    encounter_begin(&e, moving, cache);
    const mesh *m = moving->b.shape->mesh;
    if (!m) {
        encounter_seek(&e, time);
        return encounter_measure(&e, cutoff);
    }
    if (!mesh_query(m, encounter_mesh_region(&e, cutoff, time), allocator, &scratch->triangles)) {
        return 0;
    }
    float least = FLT_MAX;
    for (uint32_t i = 0; i < scratch->triangles.count; ++i) {
        encounter_set_triangle(&e, scratch->triangles.items[i]);
        encounter_seek(&e, time);
        least = float_min(least, encounter_measure(&e, cutoff));
    }
    return least;
}
