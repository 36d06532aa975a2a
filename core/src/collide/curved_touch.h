// What a contact needs when it is on a curved solid, where it has no corner to stay at.
#pragma once

#include "collide/manifold.h"

/// The share of a step by which a rolling contact is put ahead.
#define ROLLING_LEAD 0.55f

/// Sets the pair's lean, from where its last contact bore its load, or else from where its weight
/// will.
void curved_touch_aim(encounter *e, vec3 gravity, manifold_list previous);

/// For a touch with some points, while those are still in a's frame.
void curved_touch_measure_radii(const convex_pair *pair, touch *t);

/// Moves a touch that bears a load to where it will be in the middle of the step, if it moves over
/// its solid. That leaves the encounter at a later time.
void curved_touch_lead(encounter *e, float time_step, float margin, touch *t);

/// The same for any convex pair whose spin carries its contact round. False, with nothing done, if
/// it does not.
bool curved_touch_lead_turning(encounter *e, float time_step, float margin, touch *t);

/// The same for a solid that lies on a floor of triangles, one of whose planes is measured. Each
/// gives its part of the later line, which may be none. False, with nothing done, for any other.
bool curved_touch_lead_line(encounter *e, float time_step, float margin, touch *out_touch);

/// Whether a touch may serve again after the bodies have moved a little.
bool curved_touch_lasts(const encounter *e, const touch *t, manifold_list previous);
