// Cutting a body by a plane, and shattering it into Voronoi cells.
#include "matter/cell.h"
#include "matter/pieces.h"
#include "world/check.h"

/// A site is drawn at most so often to land inside. Failing that, its cell may be left out.
enum { MOST_DRAWS = 1000 };

cairn_fracture_def cairn_fracture_def_default(void) {
    return (cairn_fracture_def){
        .strength = INFINITY, .pieces = 12, .min_size = 0.01f, .generations = 1, .density = 1000};
}

static cairn_result check_fracture(const cairn_world *world, cairn_body_id id,
                                   const cairn_fracture_def *def) {
    TRY(check_convex(world, id));
    TRY(check_threshold(def->strength));
    TRY(check_range(def->pieces, 2, CAIRN_MAX_PIECES));
    TRY(check_range(def->min_size, 0, CAIRN_MAX_LENGTH));
    TRY(check_range(def->generations, 1, UINT32_MAX));
    return check_range(def->density, CAIRN_MIN_MASS, CAIRN_MAX_MASS);
}

static cairn_result set_fracture(cairn_world *world, cairn_body_id id, cairn_fracture_def def) {
    matter_state *m = &world->matter;
    if (!ARRAY_RESERVE(&world->allocator, &m->breakables, id.index + 1)) return CAIRN_NO_MEMORY;
    while (m->breakables.count <= id.index) {
        m->breakables.items[m->breakables.count++] = (breakable){0};
    }
    m->breakables.items[id.index] = (breakable){.generation = id.generation, .def = def};
    return CAIRN_OK;
}

cairn_result cairn_body_set_fracture(cairn_world *world, cairn_body_id id,
                                     const cairn_fracture_def *def) {
    TRY(check_fracture(world, id, def));
    if (def->strength < INFINITY) return set_fracture(world, id, *def);
    breakable *own = breakable_of(&world->matter, id);
    if (own) *own = (breakable){0};
    return CAIRN_OK;
}

cairn_result cairn_body_get_fracture(const cairn_world *world, cairn_body_id id,
                                     cairn_fracture_def *out_def) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    const breakable *own = breakable_of(&world->matter, id);
    *out_def = own ? own->def : cairn_fracture_def_default();
    return CAIRN_OK;
}

/// The high half of a linear congruential generator, with the constants of Knuth's MMIX.
static uint32_t draw(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 32);
}

static float draw_share(uint64_t *state) { return (float)(draw(state) >> 8) / (1 << 24); }

/// Evenly through the block, or drawn toward `focus`.
static double3 draw_site(const block *b, const vec3 *focus, uint64_t *state) {
    const aabb bounds = b->shape.bounds;
    for (int i = 1;; ++i) {
        vec3 shares; // One at a time, since C leaves the order of initialisers open.
        shares.x = draw_share(state);
        shares.y = draw_share(state);
        shares.z = draw_share(state);
        vec3 site = vec3_add(bounds.min, vec3_mul(shares, vec3_sub(bounds.max, bounds.min)));
        if (focus) {
            const vec3 near = vec3_min(vec3_max(*focus, bounds.min), bounds.max);
            site = vec3_lerp(site, near, 0.8f * draw_share(state));
        }
        if (i == MOST_DRAWS || block_contains(b, double3_from(site))) return double3_from(site);
    }
}

/// What is nearer to `own` than to `other`.
static half_space nearer_to(double3 own, double3 other) {
    const double3 normal = double3_normalize(double3_sub(other, own));
    return (half_space){normal, double3_dot(normal, double3_add(own, other)) / 2};
}

/// A site whose cell is too small is dropped. That only adds to the others, so a second round
/// finds them all large enough.
static cairn_result draft_cells(cairn_world *world, block *b, double3 *sites, uint32_t count,
                                float min_size) {
    for (uint32_t before = 0; before != count;) {
        before = count;
        pieces_discard(world);
        for (uint32_t i = count; i-- > 0 && count > 1;) {
            for (uint32_t k = 1; k < count; ++k) {
                b->cuts[k - 1] = nearer_to(sites[i], sites[(i + k) % count]);
            }
            const cairn_result result = block_draft_cell(world, b, count - 1, min_size);
            if (result == CAIRN_NO_MEMORY) return result;
            if (result != CAIRN_OK) sites[i] = sites[--count];
        }
    }
    return count > 1 ? CAIRN_OK : CAIRN_DEGENERATE;
}

static cairn_result draft_shards(cairn_world *world, block *b, const cairn_fracture_def *def,
                                 const vec3 *focus) {
    double3 *sites = memory_allocate(&world->allocator, def->pieces, sizeof *sites);
    if (!sites) return CAIRN_NO_MEMORY;
    uint64_t state = def->seed;
    for (uint32_t i = 0; i < def->pieces; ++i) sites[i] = draw_site(b, focus, &state);
    const cairn_result result = draft_cells(world, b, sites, def->pieces, def->min_size);
    memory_release(&world->allocator, sites);
    return result;
}

static cairn_result draft_halves(cairn_world *world, block *b, vec3 point, double3 normal,
                                 float min_size) {
    for (int side = 0; side < 2; ++side) {
        b->cuts[0] = (half_space){normal, double3_dot(normal, double3_from(point))};
        TRY(block_draft_cell(world, b, 1, min_size));
        normal = double3_scale(normal, -1);
    }
    return CAIRN_OK;
}

cairn_result pieces_set_fracture(cairn_world *world, cairn_fracture_def def) {
    if (def.generations == 0 || def.strength == INFINITY) return CAIRN_OK;
    uint64_t state = def.seed;
    for (uint32_t i = 0; i < world->matter.made_count; ++i) {
        def.seed = draw(&state);
        TRY(set_fracture(world, made_pieces(world)[i].body, def));
    }
    return CAIRN_OK;
}

/// It cuts if there is a `normal`.
static cairn_result fracture(cairn_world *world, cairn_body_id id, const cairn_fracture_def *given,
                             const position *point, const vec3 *normal, cairn_piece_list *out) {
    cairn_fracture_def def;
    TRY(cairn_body_get_fracture(world, id, &def));
    if (given) def = *given;
    TRY(check_fracture(world, id, &def));
    if (point) TRY(check_position(*point));
    const position origin = world->bodies.items[id.index].origin;
    const quat rotation = world->bodies.items[id.index].rotation;
    const vec3 own = quat_unrotate(rotation, position_sub(point ? *point : origin, origin));

    block b;
    cairn_result result = block_create(world, id.index, def.pieces, &b);
    if (result == CAIRN_OK && normal) {
        const double3 across = double3_normalize(double3_from(quat_unrotate(rotation, *normal)));
        result = draft_halves(world, &b, own, across, def.min_size);
    } else if (result == CAIRN_OK) {
        result = draft_shards(world, &b, &def, point ? &own : NULL);
    }
    block_release(world, &b);
    if (result == CAIRN_OK) result = pieces_make(world, id, def.density);
    def.generations -= !normal; // The halves of a cut are as breakable as the whole.
    if (result == CAIRN_OK) result = pieces_set_fracture(world, def);
    cairn_piece_list pieces = {0};
    if (result == CAIRN_OK) pieces = pieces_take_over(world, id);
    pieces_discard(world);
    if (out) *out = pieces;
    return result == CAIRN_DEGENERATE ? CAIRN_OK : result;
}

cairn_result cairn_body_cut(cairn_world *world, cairn_body_id id, const cairn_fracture_def *def,
                            cairn_position point, cairn_vec3 normal, cairn_piece_list *out_pieces) {
    TRY(check_vector(normal));
    if (vec3_is_zero(normal)) return CAIRN_OUT_OF_RANGE;
    return fracture(world, id, def, &point, &normal, out_pieces);
}

cairn_result cairn_body_shatter(cairn_world *world, cairn_body_id id, const cairn_fracture_def *def,
                                const cairn_position *point, cairn_piece_list *out_pieces) {
    return fracture(world, id, def, point, NULL, out_pieces);
}
