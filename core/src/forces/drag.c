// Drag and lift. Each part of the surface that faces the flow sweeps up fluid at the rate
// flux = -area . u, where u is how fast the fluid passes it. Its drag is along u, so the sum is in
// proportion to the projected area. Its lift is the part across u of a pressure on that face,
// which cancels on a ball or a cube, and does no work.
#include "forces/fluid.h"
#include "forces/shelter.h"
#include "world/ends.h"

transform bather_placement(const bather *b, const collider *c) {
    const quat undo = quat_conjugate(b->world->bodies.items[b->index].principal_axes);
    return (transform){mat3_from_quat(quat_mul(undo, c->rotation)), quat_rotate(undo, c->position)};
}

static vec3 flow_at(const drag_sums *d, vec3 point) {
    return vec3_sub(d->stream, vec3_cross(d->spin, point));
}

static vec3 middle_of(const bather *b, const collider *c) {
    const transform placement = bather_placement(b, c);
    return transform_apply(&placement, collider_shape(b->world, c)->centroid);
}

drag_sums drag_begin(const bather *b, const collider *c, const cairn_field_def *fluid) {
    drag_sums d = {.skin.visit = drag_visit,
                   .stream = vec3_sub(quat_unrotate(b->orientation, fluid->velocity), b->velocity),
                   .spin = b->spin,
                   .upstream = FLT_MAX,
                   .downstream = -FLT_MAX};
    d.skin.flow = vec3_normalize_or(flow_at(&d, middle_of(b, c)), (vec3){0, 1, 0});
    return d;
}

void drag_visit(skin *s, vec3 point, vec3 area) {
    drag_sums *d = (drag_sums *)s;
    const vec3 u = flow_at(d, point), squares = vec3_mul(point, point);
    const float speed = vec3_length(u), size = vec3_length(area), flux = -vec3_dot(area, u);
    const vec3 lever = vec3_abs(vec3_cross(point, area));
    for (int axis = 0; axis < 3; ++axis) {
        const float arm = vec3_at(squares, (axis + 1) % 3) + vec3_at(squares, (axis + 2) % 3);
        const float face = fabsf(vec3_at(area, axis));
        d->bluffness[axis] += size * arm;
        d->damping[axis] += size * arm * speed;
        d->stiffness[axis] += 0.5f * speed * speed * vec3_at(lever, axis);
        d->bluffness[TRAVEL + axis] += face;
        d->damping[TRAVEL + axis] += (face * speed + fabsf(flux)) / 2;
    }
    d->upstream = float_min(d->upstream, vec3_dot(point, s->flow));
    d->downstream = float_max(d->downstream, vec3_dot(point, s->flow));
    const float facing = vec3_dot(area, s->flow);
    if (facing < 0 && size > 0) d->pressure = vec3_add_scaled(d->pressure, area, facing / size);
    if (flux <= 0 || size * speed < FLT_MIN) return;

    const float cosine = flux / (size * speed);
    const vec3 drag = vec3_scale(u, flux);
    const vec3 lift = vec3_scale(vec3_add_scaled(drag, area, speed * speed), -cosine);
    d->flux += flux;
    d->drag = vec3_add(d->drag, drag);
    d->drag_torque = vec3_add(d->drag_torque, vec3_cross(point, drag));
    d->lift = vec3_add(d->lift, lift);
    d->lift_torque = vec3_add(d->lift_torque, vec3_cross(point, lift));
}

/// Shelter counts as far as the flow is straight: the blades of a paddle wheel give none.
static float exposed_share(const bather *b, const collider *c, const drag_sums *d) {
    const vec3 middle = middle_of(b, c);
    const float straight = vec3_length_squared(d->stream);
    if (straight == 0) return 1;
    const float whirling = vec3_length_squared(vec3_cross(d->spin, middle));
    const vec3 flow = quat_rotate(b->world->rigids.items[b->index].orientation,
                                  vec3_normalize_or(d->stream, d->skin.flow));
    return 1 - (1 - exposure_of(b->world, c, flow)) * straight / (straight + whirling);
}

void drag_end(bather *b, const collider *c, const cairn_field_def *fluid, const drag_sums *d,
              float sign) {
    const float half = 0.5f * sign * fluid->density;
    const float most = half * float_max(fluid->drag_coefficient, fluid->lift_coefficient);
    for (int way = 0; way < WAYS; ++way) {
        b->bluffness[way] += most * d->bluffness[way] * (way >= TRAVEL ? 1 : b->reach);
        b->damping[way] += most * d->damping[way];
        b->stiffness[way] += most * d->stiffness[way];
    }
    if (d->flux == 0) return;
    const float exposed = half * exposed_share(b, c, d);
    const float drag = exposed * d->skin.correction * fluid->drag_coefficient;
    const float lift = exposed * fluid->lift_coefficient;
    // Lift acts a quarter of the chord ahead of the middle, as on a thin wing. That is what turns
    // a falling plate broadside on.
    const vec3 lead = vec3_scale(d->skin.flow, (d->upstream - d->downstream) / 4);
    const vec3 lift_torque = vec3_add_scaled(d->lift_torque, vec3_cross(lead, d->pressure),
                                             vec3_length_squared(flow_at(d, middle_of(b, c))));
    b->force = vec3_add_scaled(vec3_add_scaled(b->force, d->drag, drag), d->lift, lift);
    b->torque =
        vec3_add_scaled(vec3_add_scaled(b->torque, d->drag_torque, drag), lift_torque, lift);
    b->drag_rate += drag * d->flux;
}

void bathe_in_air(bather *b, const cairn_field_def *air) {
    EACH_COLLIDER(id, b->world, b->index) {
        const collider *c = &b->world->colliders.items[id];
        if (c->surface.sensor != b->is_all_sensors) continue;
        drag_sums d = drag_begin(b, c, air);
        d.skin.cuts[0] = (plane){vec3_negate(b->surface.normal), -b->surface.offset};
        const shape *solid = collider_shape(b->world, c);
        d.skin.cut_count = b->has_surface && height_over(b->surface, middle_of(b, c)) <
                                                 solid->core_reach + solid->radius;
        const transform placement = bather_placement(b, c);
        skin_walk(&d.skin, solid, &placement);
        drag_end(b, c, air, &d, 1);
    }
}
