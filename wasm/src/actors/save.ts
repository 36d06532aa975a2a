import type { Scene } from '../format/scene.js';
import type { Body } from '../world/body.js';
import type { WorldState } from '../world/state.js';

/** `indices` has each body's place in the scene. */
export function saveActors(
  { characters, vehicles }: WorldState,
  indices: ReadonlyMap<Body, number>,
): Scene {
  return {
    ...(characters.size > 0 && {
      characters: characters.list.map((each) => each.save(indices.get(each.body)!)),
    }),
    ...(vehicles.size > 0 && {
      vehicles: vehicles.list.map((each) => each.save(indices.get(each.body)!)),
    }),
  };
}
