// Beams, as rigid segments with springs between them (Hencky's bar chain, 1920).
#include "matter/cell.h"
#include "matter/pieces.h"
#include "world/check.h"

/// Where a beam lies, in its body's frame.
typedef struct {
    int axis;
    vec3 along;
    float start, step; ///< m, of the first segment's near end, and from each to the next.
} beam_line;

/// The cross-section where two segments meet.
typedef struct {
    cairn_frame frame; ///< At its centroid, with x along the beam and y and z its principal axes.
    double area;       ///< m²
    double moments[3]; ///< m⁴: the polar moment of area, and those for bending about y and z.
    vec3 reach;        ///< m, to its farthest fibres along y and z.
} section;

cairn_beam_def cairn_beam_def_default(void) {
    return (cairn_beam_def){.segments = 10,
                            .youngs_modulus = 1e10f,
                            .poisson_ratio = 0.3f,
                            .damping_ratio = 0.05f,
                            .yield_stress = INFINITY,
                            .hardening = 0.01f,
                            .strength = INFINITY};
}

static cairn_result check_beam(const cairn_world *world, cairn_body_id id,
                               const cairn_beam_def *def) {
    TRY(check_convex(world, id));
    TRY(check_range(def->segments, 2, CAIRN_MAX_PIECES));
    TRY(check_range(def->axis, CAIRN_BEAM_LONGEST, CAIRN_BEAM_Z));
    TRY(check_range(def->youngs_modulus, FLT_MIN, FLT_MAX));
    TRY(check_range(def->poisson_ratio, 0, 0.5));
    TRY(check_not_negative(def->damping_ratio));
    TRY(check_threshold(def->yield_stress));
    TRY(check_range(def->hardening, 0, 1));
    TRY(check_threshold(def->strength));
    return rigid_is_dynamic(&world->rigids.items[id.index]) ? CAIRN_OK : CAIRN_WRONG_BODY_TYPE;
}

static beam_line line_of(const cairn_world *world, const collider *c, const cairn_beam_def *def) {
    const transform placement = {mat3_from_quat(c->rotation), collider_origin(world, c)};
    const aabb bounds = shape_bounds(collider_shape(world, c), &placement);
    const vec3 size = vec3_sub(bounds.max, bounds.min);
    const int longest = size.y == vec3_greatest(size) ? 1 : size.x >= size.z ? 0 : 2;
    const int axis = def->axis == CAIRN_BEAM_LONGEST ? longest : (int)def->axis - CAIRN_BEAM_X;
    return (beam_line){axis,
                       {axis == 0, axis == 1, axis == 2},
                       vec3_at(bounds.min, axis),
                       vec3_at(size, axis) / (float)def->segments};
}

/// A box stays boxes, and a cylinder cylinders. `whole` is its def, and `middle` its place.
static cairn_result draft_plain(cairn_world *world, const cairn_shape_def *whole, vec3 middle,
                                const beam_line *line, uint32_t count) {
    const vec3 across = vec3_sub(vec3_splat(1), line->along);
    const float taper = whole->top_radius - whole->radius;
    cairn_shape_def def = *whole;
    def.size = vec3_add_scaled(vec3_mul(whole->size, across), line->along, line->step);
    def.height = line->step;
    for (uint32_t i = 0; i < count; ++i) {
        def.radius = whole->radius + taper * ((float)i / (float)count);
        def.top_radius = whole->radius + taper * ((float)(i + 1) / (float)count);
        const float level = line->start + ((float)i + 0.5f) * line->step;
        const vec3 place = vec3_add_scaled(vec3_mul(middle, across), line->along, level);
        TRY(pieces_draft(world, &def, place, 0));
    }
    return CAIRN_OK;
}

static cairn_result draft_segments(cairn_world *world, cairn_body_id id, const beam_line *line,
                                   uint32_t count) {
    const collider *c = only_collider(world, id.index);
    cairn_shape_def whole;
    if (vec3_is_zero(quat_vector(c->rotation)) &&
        cairn_piece_get_shape(world, id, &whole) == CAIRN_OK &&
        (whole.type == CAIRN_SHAPE_BOX ||
         (whole.type == CAIRN_SHAPE_CYLINDER && line->axis == 1))) {
        return draft_plain(world, &whole, collider_origin(world, c), line, count);
    }
    block b;
    cairn_result result = block_create(world, id.index, 2, &b);
    for (uint32_t i = 0; i < count && result == CAIRN_OK; ++i) {
        const double low = line->start + i * (double)line->step;
        b.cuts[0] = (half_space){double3_from(vec3_negate(line->along)), -low};
        b.cuts[1] = (half_space){double3_from(line->along), low + line->step};
        result = block_draft_cell(world, &b, 2, 0);
    }
    block_release(world, &b);
    return result;
}

// It is the mean of the segments `first` and the next, taken as a prism of length l. At unit
// density that has the mass A l, and about its principal axes the inertias
//   Jx = (Iy + Iz) l,  Jy = Iy l + s,  Jz = Iz l + s,
// where s comes of its length. So Iy = (Jx + Jy - Jz) / 2l, and likewise Iz.
static section section_at(const cairn_world *world, const beam_line *line, uint32_t first) {
    static const quat X_ALONG[3] = {
        {0, 0, 0, 1}, {0.5f, 0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f, -0.5f}};
    const quat heading = X_ALONG[line->axis];
    const piece_draft *drafts = world->matter.drafts.items;
    mass_properties prism = {0};
    for (uint32_t i = first; i < first + 2; ++i) {
        const mass_properties own = shape_mass(draft_shape(world, i));
        mass_add(&prism, &own, 1, quat_unrotate(heading, drafts[i].place), quat_conjugate(heading));
    }
    for (int i = 1; i < 3; ++i) prism.inertia[0][i] = prism.inertia[i][0] = 0; // So that x stays.
    double j[3];
    quat roll;
    mass_principal_axes(&prism, j, &roll);
    const vec3 centroid = {line->start + (float)(first + 1) * line->step, (float)prism.center[1],
                           (float)prism.center[2]};
    const double l = 2 * (double)line->step;
    section s = {
        .frame = {quat_rotate(heading, centroid), quat_mul(heading, roll)},
        .area = prism.mass / l,
        .moments = {j[0] / l, (j[0] + j[1] - j[2]) / (2 * l), (j[0] + j[2] - j[1]) / (2 * l)}};
    for (uint32_t i = first; i < first + 2; ++i) {
        const transform seen = {
            mat3_from_quat(quat_conjugate(s.frame.rotation)),
            quat_unrotate(s.frame.rotation, vec3_sub(drafts[i].place, s.frame.position))};
        const aabb bounds = shape_bounds(draft_shape(world, i), &seen);
        s.reach = vec3_max(s.reach, vec3_max(bounds.max, vec3_negate(bounds.min)));
    }
    return s;
}

/// How a beam resists in one way: stretching, twisting, or bending about one axis.
typedef struct {
    cairn_joint_axis axis;
    double rigidity; ///< The load for a unit of strain, twist or curvature.
    double inertia;  ///< Such that the slowest swing has ω² = rigidity / inertia.
    double modulus;  ///< The load for a unit of stress in the farthest fibre.
} resistance;

// A length l of beam has the stiffness k = rigidity / l. A damper of 2ζ k / ω beside each spring
// gives the swing at ω the damping ratio ζ, and damps faster ones more.
static void add_spring(cairn_joint_def *joint_def, const cairn_beam_def *def, resistance r,
                       double l) {
    cairn_axis_def *axis = &joint_def->axes[r.axis];
    const double k = r.rigidity / l, omega = sqrt(r.rigidity / r.inertia);
    axis->low = -INFINITY;
    axis->high = INFINITY;
    axis->motor.mode = CAIRN_MOTOR_SPRING;
    axis->motor.stiffness = (float)k;
    axis->motor.damping = (float)(2 * def->damping_ratio * k / omega);
    axis->motor.yield_load = (float)(def->yield_stress * r.modulus);
    if (def->strength < INFINITY) axis->motor.break_load = (float)(def->strength * r.modulus);
    axis->motor.hardening = def->hardening;
}

// Held at one end, a beam of length L and density ρ stretches and twists at ω = π c / 2L, with c
// the speed of that wave, and bends at ω² = 1.875⁴ E I / ρ A L⁴. Saint-Venant's torsion constant
// A⁴ / 4π² Ip is exact for an ellipse, and within 8% for a rectangle. The shear stress is highest
// on the nearest side, and counts √3 times (von Mises).
static cairn_joint_def joint_for(const cairn_beam_def *def, const section *s, double density,
                                 double length, double own_length) {
    const double e = def->youngs_modulus, g = e / (2 + 2 * (double)def->poisson_ratio);
    const double a = s->area, squared = length * length;
    const double wave = density * squared * 4 / (PI * PI);
    const double bend = density * a * squared * squared / 12.362;
    const double torsion = a * a * a * a / (4 * PI * PI * s->moments[0]);
    const double thinnest = double_min(s->reach.y, s->reach.z);
    const resistance ways[4] = {
        {CAIRN_AXIS_X, e * a, wave * a, a},
        {CAIRN_AXIS_ROTATION_X, g * torsion, wave * s->moments[0], a * thinnest / (2 * sqrt(3))},
        {CAIRN_AXIS_ROTATION_Y, e * s->moments[1], bend, s->moments[1] / s->reach.z},
        {CAIRN_AXIS_ROTATION_Z, e * s->moments[2], bend, s->moments[2] / s->reach.y}};
    cairn_joint_def joint_def = cairn_joint_def_default(CAIRN_JOINT_FIXED);
    for (int i = 0; i < 4; ++i) add_spring(&joint_def, def, ways[i], own_length);
    joint_def.break_force = (float)(def->strength * a); // For shear, which has no spring.
    return joint_def;
}

/// Each joint stands for the beam from the middle of one segment to that of the next. The first and
/// last also take the half segment beyond, so that together they bend as much as the whole length.
static cairn_result join_segments(cairn_world *world, const cairn_beam_def *def,
                                  const beam_line *line) {
    cairn_piece *pieces = made_pieces(world);
    const piece_draft *drafts = world->matter.drafts.items;
    const double density =
        world->bodies.items[pieces[0].body.index].mass / shape_mass(draft_shape(world, 0)).mass;
    for (uint32_t i = 0; i < def->segments; ++i) pieces[i].kind = CAIRN_PIECE_SEGMENT;
    for (uint32_t i = 1; i < def->segments; ++i) {
        const section s = section_at(world, line, i - 1);
        const double share = 1 + 0.5 * ((i == 1) + (i + 1 == def->segments));
        cairn_joint_def joint_def =
            joint_for(def, &s, density, def->segments * (double)line->step, share * line->step);
        joint_def.body_a = pieces[i - 1].body;
        joint_def.body_b = pieces[i].body;
        joint_def.frame_a = joint_def.frame_b = s.frame;
        joint_def.frame_a.position = vec3_sub(s.frame.position, drafts[i - 1].place);
        joint_def.frame_b.position = vec3_sub(s.frame.position, drafts[i].place);
        TRY(cairn_joint_create(world, &joint_def, &pieces[i].joint));
    }
    return CAIRN_OK;
}

cairn_result cairn_body_subdivide(cairn_world *world, cairn_body_id id, const cairn_beam_def *def,
                                  cairn_piece_list *out_pieces) {
    TRY(check_beam(world, id, def));
    const beam_line line = line_of(world, only_collider(world, id.index), def);
    cairn_result result = draft_segments(world, id, &line, def->segments);
    if (result == CAIRN_OK) result = pieces_make(world, id, 0);
    if (result == CAIRN_OK) result = join_segments(world, def, &line);
    const breakable *own = breakable_of(&world->matter, id);
    if (result == CAIRN_OK && own) result = pieces_set_fracture(world, own->def);
    cairn_piece_list pieces = {0};
    if (result == CAIRN_OK) pieces = pieces_take_over(world, id);
    pieces_discard(world);
    if (out_pieces) *out_pieces = pieces;
    return result;
}
