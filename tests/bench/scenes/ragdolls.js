import { bin } from './layouts.js';
import { moving, scene } from './pieces.js';

/** Tumbled figures over a bin, as Cairn's generator makes them, spelt out for any engine. */
export async function ragdolls(count) {
  const { createWorld } = await import('cairn-physics');
  const walls = bin(11);
  const world = await createWorld({
    bodies: walls,
    generators: [{ type: 'ragdoll', count: [5, count / 25, 5], position: [0, 0.5, 0], seed: 1 }],
  });
  const { shapes, bodies, joints } = world.toScene();
  world.dispose();
  const limbs = bodies
    .slice(walls.length)
    .map(({ shape, position, rotation, mass }) =>
      moving(shapes[shape], position, { rotation, mass }),
    );
  return scene([...walls, ...limbs], { joints, sleep: true });
}
