import { findGrab } from 'cairn-physics/replay';
import type { Simulation } from '../play/simulation.js';
import type { Exported } from './passage.js';

/** The present state, with the scene's words and camera, and without the pointer's hold. */
export function exportScene({ world, scene }: Simulation): Exported {
  const { name, description, camera } = scene;
  const { version, joints, ...state } = world.toScene();
  const grab = findGrab(world);
  const own = joints?.filter((_, i) => world.joints[i] !== grab);
  const saved = { version, name, description, camera, ...state, joints: own };
  return { parts: [JSON.stringify(saved), '\n'], extension: 'json' };
}
