// Adds up the searches of the narrow phase over a scene.
import { createWorld } from 'cairn-physics';
import { SCENES } from '../scenes/catalog.js';

export async function measure({ scene, quick }) {
  const world = await createWorld(SCENES[scene].build());
  const totals = {};
  for (let i = 0; i < (quick ? 60 : SCENES[scene].steps); i++) {
    world.step();
    for (const [key, count] of Object.entries(world.stats.searches))
      totals[key] = (totals[key] ?? 0) + count;
  }
  return { value: 0, ...totals };
}
