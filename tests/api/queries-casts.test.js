// What a character or a wheel needs of a shape cast.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gridMesh } from '../bench/scenes/pieces.js';
import { axisAngle, rotate } from '../bench/scenes/vectors.js';
import { add, dot } from './geometry.js';
import { Dice } from './random-world.js';
import { assertNear, box, floor, open, sphere, toList } from './support.js';

/** Each reaches 0.5 m from its middle, down and along x. */
const MOVERS = [
  sphere(0.5),
  box(1),
  { type: 'capsule', radius: 0.5, height: 0 },
  { type: 'cylinder', radius: 0.5, height: 1 },
];

const tile = (i) => ({ shape: box(1), position: [(i % 12) - 5.5, -0.5, Math.floor(i / 12) - 5.5] });

/** Each has its top at y = 0. */
const GROUNDS = {
  mesh: gridMesh(24, 0.5, () => 0),
  tiles: { type: 'compound', children: Array.from({ length: 144 }, (_, i) => tile(i)) },
  slab: { type: 'compound', children: [{ shape: box(200, 2, 200), position: [0, -1, 0] }] },
  plane: { type: 'plane' },
};

/** Level at the origin, and tilted 10 km from it. */
const POSES = [
  { position: [0, 0, 0], rotation: [0, 0, 0, 1] },
  { position: [10_000, 300, -10_000], rotation: axisAngle([0.6, 0, 0.8], 0.5) },
];

/** Calls `check` with a function that casts in the ground's frame. A wall faces -x at x = 4. */
function onEveryGround(name, check) {
  for (const [kind, ground] of Object.entries(GROUNDS)) {
    test(`${name}: ${kind}`, async (t) => {
      for (const { position, rotation } of POSES) {
        const at = (point) => add(position, rotate(rotation, point));
        const bodies = [
          { type: 'static', shape: ground, position, rotation },
          { type: 'static', shape: box(1, 4, 40), position: at([4.5, 1, 0]), rotation },
        ];
        const world = await open(t, { bodies });
        for (const shape of MOVERS) {
          const cast = (from, toward, more) => {
            const direction = rotate(rotation, toward);
            return world.shapeCast({ shape, position: at(from), rotation, direction, ...more });
          };
          check(cast, { kind, up: rotate(rotation, [0, 1, 0]), wall: world.bodies[1] });
        }
      }
    });
  }
}

onEveryGround('a cast lands with the normal of the face, on seams too', (cast, { kind, up }) => {
  const dice = new Dice(1);
  for (let i = 0; i < 24; i++) {
    const skin = i % 2 ? 0.02 : 0;
    const [x, , z] = dice.vector(-2, 2).map((value) => (i % 3 ? value : Math.round(value)));
    const slant = i % 4 < 2 ? 0 : -0.75;
    const hit = cast([x, 2.5 + skin, z], [slant, -1, 0], { skin });
    assertNear(hit.distance, slant ? 2.5 : 2, 1e-4);
    // A tile's edge is a real one, and an edge that lands right on it has many normals.
    if (kind === 'tiles' && slant && i % 3 === 0) assert.ok(dot(toList(hit.normal), up) > -1e-4);
    else assertNear(hit.normal, up, 1e-4);
  }
});

onEveryGround('a cast slides over seams to a wall', (cast, { wall }) => {
  // The skin, and the gap that it starts with: on its skin, within it, and sunk.
  for (const [skin, gap] of [
    [0, 0],
    [0, -0.005],
    [0.02, 0.02],
    [0.02, 0.005],
  ]) {
    for (const [z, veer] of [
      [0, 0],
      [-2.3, 0.75],
    ]) {
      const hit = cast([-3, 0.5 + gap, z], [1, 0, veer], { skin });
      assert.ok(hit.body === wall, `a hit at ${hit.distance} m, with skin ${skin} and gap ${gap}`);
      assertNear(hit.distance, (6.5 - skin) * (veer ? 1.25 : 1), 1e-3);
    }
  }
});

onEveryGround('an overlap at the start stops only a cast that goes deeper', (cast, { up }) => {
  for (const height of [0.51, 0.5, 0.49]) {
    const from = [0.2, height, 0.3];
    const hit = cast(from, [1, -0.1, 0], { skin: 0.02 });
    assert.equal(hit.distance, 0);
    assertNear(hit.normal, up, 1e-4);
    assert.equal(cast(from, [-1, 0.1, 0], { skin: 0.02 }), null);
    assert.equal(cast(from, [0, 1, 0], { skin: 0.02 }), null);
  }
});

test('a step is hit by a cast that slides up to it', async (t) => {
  const step = { type: 'static', shape: box(2, 0.02, 2), position: [4, 0, 0] };
  const world = await open(t, { bodies: [floor(), step] });
  const hit = world.shapeCast({ shape: box(1), position: [0, 0.5, 0], direction: [1, 0, 0] });
  assertNear(hit.distance, 2.5);
  assertNear(hit.normal, [-1, 0, 0]);
});

test('a body can be cast, from its own pose or another, and does not hit itself', async (t) => {
  const world = await open(t, { bodies: [floor(), { shape: box(1, 2, 1), position: [0, 5, 0] }] });
  const cast = { body: world.bodies[1], direction: [0, -1, 0] };
  assertNear(world.shapeCast(cast).distance, 4);
  assertNear(world.shapeCast({ ...cast, position: [0, 9, 0] }).distance, 8);
  assertNear(world.shapeCast({ ...cast, rotation: [0, 0, 1, 1] }).distance, 4.5);
  assert.equal(world.shapeCast({ ...cast, maxDistance: 3.99 }), null);
});

test('a body that the predicate turns down hides nothing behind it', async (t) => {
  const step = { type: 'static', shape: box(2, 0.02, 2), position: [4, -0.01, 0] };
  const world = await open(t, { bodies: [floor(), step] });
  const filter = { predicate: (body) => body !== world.bodies[0] };
  const cast = { shape: box(1), position: [0, 0.49, 0], direction: [1, 0, 0] };
  assert.equal(world.shapeCast(cast), null);
  assertNear(world.shapeCast({ ...cast, filter }).distance, 2.5);
});
