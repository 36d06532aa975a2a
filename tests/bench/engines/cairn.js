// Cairn, through its public entry. Every engine's `load` gives a function that opens a scene.
import { createWorld } from 'cairn-physics';
import { cairnCasters } from '../lib/rays.js';

async function open(scene, { threads = 1, settings } = {}) {
  const world = await createWorld({ ...scene, ...settings }, { threads });
  if (world.stats.threads !== threads) throw new Error(`The world has not got ${threads} threads.`);
  const bodies = [...world.bodies];
  return {
    add: (body) => world.addBody(body),
    step: () => {
      world.step();
      return world.transforms[0]; // A game reads the buffer every step, so filling it is timed.
    },
    state: (i) => {
      const [p, q] = [bodies[i].getPosition(), bodies[i].getRotation()];
      return { position: [p.x, p.y, p.z], rotation: [q.x, q.y, q.z, q.w] };
    },
    snapshot: () => world.snapshot(),
    restore: (snapshot) => world.restore(snapshot),
    rayCasters: cairnCasters(world),
    stageTime: (stage) => world.stats.times[stage],
    facts: () => ({ hash: world.hash(), memoryBytes: world.stats.memoryBytes }),
    close: () => world.dispose(),
  };
}

export const load = () => open;
