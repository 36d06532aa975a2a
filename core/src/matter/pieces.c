#include "matter/pieces.h"

#include "world/check.h"
#include "world/ends.h"
#include "world/joints.h"

double hull_height_of(const hull *h, double3 point) {
    double height = -DBL_MAX;
    for (uint32_t i = 0; i < h->face_count; ++i) {
        const plane p = h->planes[i];
        height = double_max(height, double3_dot(double3_from(p.normal), point) - p.offset);
    }
    return height;
}

cairn_result check_convex(const cairn_world *world, cairn_body_id id) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    const collider *c = only_collider(world, id.index);
    const bool is_convex = c->next == NONE && !shape_is_surface(collider_shape(world, c));
    return is_convex ? CAIRN_OK : CAIRN_WRONG_BODY_TYPE;
}

cairn_result check_threshold(float value) {
    return value == INFINITY ? CAIRN_OK : check_range(value, FLT_MIN, FLT_MAX);
}

cairn_result pieces_draft(cairn_world *world, const cairn_shape_def *def, vec3 place,
                          double min_size) {
    matter_state *m = &world->matter;
    const uint32_t number = m->drafts.count;
    // Growth would not keep what lies past the end of the list, but no body is there yet.
    if (!ARRAY_RESERVE(&world->allocator, &m->drafts, number + 1) ||
        !ARRAY_RESERVE(&world->allocator, &m->pieces, m->pieces.count + number + 1)) {
        return CAIRN_NO_MEMORY;
    }
    piece_draft *draft = &m->drafts.items[number];
    draft->place = place;
    const cairn_result result = cairn_shape_create(world, def, &draft->shape);
    if (result != CAIRN_OK) return result == CAIRN_NO_MEMORY ? result : CAIRN_DEGENERATE;
    if (shape_mass(draft_shape(world, number)).mass < min_size * min_size * min_size) {
        cairn_shape_release(world, draft->shape);
        return CAIRN_DEGENERATE;
    }
    ++m->drafts.count;
    return CAIRN_OK;
}

void pieces_discard(cairn_world *world) {
    matter_state *m = &world->matter;
    while (m->made_count > 0) cairn_body_destroy(world, made_pieces(world)[--m->made_count].body);
    while (m->drafts.count > 0)
        cairn_shape_release(world, m->drafts.items[--m->drafts.count].shape);
}

static vec3 center_of(const mass_properties *mass) {
    return (vec3){(float)mass->center[0], (float)mass->center[1], (float)mass->center[2]};
}

// The pieces go on as one rigid body. Their centre c' and inertia I' are not the whole's c and I if
// it was round, or was given its own. To keep the momentum, c' moves at the whole's velocity v. To
// keep the angular momentum about c', they turn at w', where
//   I' w' = I w + (c - c') x m v.
// `total` is theirs at unit density, and the answer is in the body's frame.
static vec3 common_spin(const body *b, const rigid *r, const mass_properties *total) {
    if (!rigid_is_dynamic(r)) return quat_unrotate(b->rotation, r->angular_velocity);
    const vec3 w = quat_unrotate(r->orientation, r->angular_velocity);
    const vec3 inverse = vec3_scale(r->inverse_moments, b->mass);
    const vec3 own = {w.x / inverse.x, w.y / inverse.y, w.z / inverse.z};
    const vec3 orbit = vec3_cross(vec3_sub(b->own_center, center_of(total)),
                                  quat_unrotate(b->rotation, r->velocity));
    const vec3 per_mass = vec3_add(quat_rotate(b->principal_axes, own), orbit);

    double moments[3];
    quat axes;
    mass_principal_axes(total, moments, &axes);
    const vec3 ease = {(float)(total->mass / moments[0]), (float)(total->mass / moments[1]),
                       (float)(total->mass / moments[2])};
    return quat_rotate(axes, vec3_mul(quat_unrotate(axes, per_mass), ease));
}

static cairn_result inherit_exclusions(cairn_world *world, uint32_t whole, cairn_body_id piece) {
    for (uint32_t end = world->bodies.items[whole].first_exclusion_end; end != NONE;
         end = links_of(&world->exclusion_links, end)->next) {
        const uint32_t other = world->exclusions.items[end_owner(end)].bodies[end_far_side(end)];
        TRY(cairn_body_set_excluded(world, piece, body_id_of(world, other), true));
    }
    return CAIRN_OK;
}

cairn_result pieces_make(cairn_world *world, cairn_body_id whole, float density) {
    matter_state *m = &world->matter;
    const body b = world->bodies.items[whole.index];
    const rigid r = world->rigids.items[whole.index];
    mass_properties total = {0};
    for (uint32_t i = 0; i < m->drafts.count; ++i) {
        const mass_properties own = shape_mass(draft_shape(world, i));
        mass_add(&total, &own, 1, m->drafts.items[i].place, quat_identity());
    }
    const double mass = rigid_is_dynamic(&r) ? b.mass : density * total.mass;
    const vec3 hub = rigid_is_dynamic(&r) ? center_of(&total) : b.own_center;

    cairn_collider_def part = cairn_collider_def_default();
    part.surface = only_collider(world, whole.index)->surface;
    cairn_body_def def = {.type = CAIRN_BODY_DYNAMIC,
                          .colliders = &part,
                          .collider_count = 1,
                          .rotation = b.rotation,
                          .angular_velocity = quat_rotate(b.rotation, common_spin(&b, &r, &total)),
                          .locks = b.locks,
                          .linear_damping = r.linear_damping,
                          .angular_damping = r.angular_damping,
                          .gravity_scale = r.gravity_scale};
    for (uint32_t i = 0; i < m->drafts.count; ++i) {
        const piece_draft draft = m->drafts.items[i];
        const mass_properties own = shape_mass(draft_shape(world, i));
        const vec3 arm = vec3_sub(vec3_add(draft.place, center_of(&own)), hub);
        const double share = own.mass / total.mass;
        part.shape = draft.shape;
        def.mass = (float)(share * mass);
        def.position = position_add(b.origin, quat_rotate(b.rotation, draft.place));
        def.velocity =
            vec3_add(r.velocity, vec3_cross(def.angular_velocity, quat_rotate(b.rotation, arm)));
        cairn_body_id id;
        TRY(cairn_body_create(world, &def, &id));
        made_pieces(world)[m->made_count++] =
            (cairn_piece){.whole = whole, .body = id, .number = i};
        world->rigids.items[id.index].force = vec3_scale(r.force, (float)share);
        world->rigids.items[id.index].torque = vec3_scale(r.torque, (float)share);
        TRY(inherit_exclusions(world, whole.index, id));
    }
    return CAIRN_OK;
}

/// To a point in the frame of the whole.
static uint32_t nearest_draft(const cairn_world *world, vec3 point) {
    uint32_t nearest = 0;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < world->matter.drafts.count; ++i) {
        const shape *s = draft_shape(world, i);
        const vec3 own = vec3_sub(point, world->matter.drafts.items[i].place);
        const double height =
            s->hull ? hull_height_of(s->hull, double3_from(own)) : vec3_length(own);
        if (height >= least) continue;
        least = height;
        nearest = i;
    }
    return nearest;
}

static void hand_on_joints(cairn_world *world, body *whole) {
    while (whole->first_joint_end != NONE) {
        const uint32_t end = whole->first_joint_end;
        joint *j = &world->joints.items[end_owner(end)];
        vec3 *anchor = &j->frames[end % 2].position;
        const uint32_t number = nearest_draft(world, *anchor);
        const uint32_t heir = made_pieces(world)[number].body.index;
        *anchor = vec3_sub(*anchor, world->matter.drafts.items[number].place);
        j->bodies[end % 2] = heir;
        ends_remove(&world->joint_links, &whole->first_joint_end, end);
        ends_add(&world->joint_links, &world->bodies.items[heir].first_joint_end, end);
        joints_follow_mass_of(world, heir);
    }
}

cairn_piece_list pieces_take_over(cairn_world *world, cairn_body_id whole) {
    matter_state *m = &world->matter;
    const cairn_piece_list list = {made_pieces(world), m->made_count};
    const bool is_enabled = world->bodies.items[whole.index].is_enabled;
    cairn_body_set_enabled(world, whole, false); // This wakes what it is joined to.
    hand_on_joints(world, &world->bodies.items[whole.index]);
    cairn_body_destroy(world, whole);
    for (uint32_t i = 0; i < list.count; ++i) {
        cairn_body_set_enabled(world, list.pieces[i].body, is_enabled);
    }
    m->pieces.count += list.count;
    m->made_count = 0;
    return list;
}

cairn_piece_list cairn_world_get_pieces(const cairn_world *world) {
    return (cairn_piece_list){world->matter.pieces.items, world->matter.pieces.count};
}

cairn_result cairn_piece_get_shape(const cairn_world *world, cairn_body_id id,
                                   cairn_shape_def *out_def) {
    TRY(check_convex(world, id));
    const shape *s = collider_shape(world, only_collider(world, id.index));
    const curved *c = s->curved;
    if (s->hull) {
        *out_def = (cairn_shape_def){.type = s->type,
                                     .size = vec3_scale(s->half_extents, 2),
                                     .points = s->hull->vertices,
                                     .point_count = s->hull->vertex_count};
        return CAIRN_OK;
    }
    if (!c || !c->has_caps || c->is_stretched) return CAIRN_WRONG_BODY_TYPE;
    *out_def = (cairn_shape_def){.type = CAIRN_SHAPE_CYLINDER,
                                 .radius = c->radii[0],
                                 .top_radius = c->radii[1],
                                 .is_tapered = true,
                                 .height = c->levels[1] - c->levels[0]};
    return CAIRN_OK;
}
