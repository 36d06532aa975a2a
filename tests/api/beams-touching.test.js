// Stiff beams have light segments, which magnify any error that a contact leaves in their joints.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertNear, box, floor, G, open, toList } from './support.js';

const MATERIALS = { rubber: [1e7, 1100], wood: [1e10, 600], steel: [2e11, 7850] };

/** m/s, the fastest that any body goes until all sleep, or the steps run out. */
function topSpeed(world, steps) {
  let top = 0;
  for (let i = 0; i < steps && world.stats.awakeBodyCount > 0; i++) {
    world.step();
    for (const body of world.bodies) top = Math.max(top, Math.hypot(...toList(body.getVelocity())));
  }
  return top;
}

for (const [name, [youngsModulus, density]] of Object.entries(MATERIALS)) {
  describe(`a beam of ${name}`, () => {
    test('tumbles to the floor and comes to rest', async (context) => {
      const motion = { rotation: [0.1, 0.2, 0.3, 1], angularVelocity: [3, 1, 2] };
      const world = await open(context, {
        bodies: [floor(), { shape: box(2, 0.05, 0.1), position: [0, 2, 0], density, ...motion }],
        beams: [{ body: 1, youngsModulus, segments: 20 }],
      });
      // A falling rod's end can reach √3 times the speed of its fall.
      assert.ok(topSpeed(world, 400) < Math.sqrt(3 * 2 * G * 2) + 3);
      assert.equal(world.stats.awakeBodyCount, 0);
    });

    const todo = name === 'steel' && 'under 2.5 tonnes it rattles at 1.5 m/s before it settles';
    test('on two rollers sags under a load by FL³/48EI', { todo }, async (context) => {
      const sag = 0.02;
      const force = (48 * youngsModulus * ((0.1 * 0.05 ** 3) / 12) * sag) / 2 ** 3;
      const shape = { type: 'cylinder', radius: 0.05, height: 1 };
      const world = await open(context, {
        bodies: [
          { shape: box(0.1), position: [0, 0.075, 0], mass: force / G },
          { shape: box(2.2, 0.05, 0.1), density, gravityScale: 0 },
          ...[-1, 1].map((x) => ({
            type: 'static',
            shape,
            rotation: [1, 0, 0, 1],
            position: [x, -0.075, 0],
          })),
        ],
        beams: [{ body: 1, youngsModulus, segments: 21, dampingRatio: 0.1 }],
      });
      assert.ok(topSpeed(world, 300) < 1);
      assertNear(0.075 - world.bodies[0].getPosition().y, sag, 0.05 * sag);
    });
  });
}
