import type { Body, RayHit, World } from 'cairn-physics';
import type { Ray } from 'three';
import { finishOf } from '../draw/finish.js';

const INTO_GLASS = 1e-3; // m. A ray that starts inside a box does not hit that box.
const MOST_PANES = 8;

/** The first thing that the user sees along a ray: it passes through glass walls. */
export function pick(world: World, ray: Ray): Pick<RayHit, 'body' | 'point'> | null {
  const origin = ray.origin.clone();
  for (let pane = 0; pane <= MOST_PANES; pane++) {
    const hit = world.raycast({ origin, direction: ray.direction });
    if (!hit || !hasGlass(hit.body)) return hit;
    origin.copy(hit.point).addScaledVector(ray.direction, INTO_GLASS);
  }
  return null;
}

function hasGlass(body: Body): boolean {
  return body.colliders.some((collider) => finishOf(body, collider) === 'glass');
}
