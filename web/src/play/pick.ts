import type { Hit, World } from 'cairn-physics';
import type { Ray } from 'three';
import { finishOf } from '../draw/finish.js';

/** The first thing that the user sees along a ray. */
export function pick(world: World, { origin, direction }: Ray): Hit | null {
  return firstSeen(world.raycastAll({ origin, direction }));
}

/** Of hits in order of distance, the first that is not on a glass wall. */
export function firstSeen(hits: readonly Hit[]): Hit | null {
  return hits.find(({ body, child }) => finishOf(body, child) !== 'glass') ?? null;
}
