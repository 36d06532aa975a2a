// What must fall does, and weight and momentum are true: freezing or damping cannot pass these.
import { test } from 'node:test';
import {
  add,
  assertAbove,
  assertBelow,
  between,
  cross,
  drift,
  fixed,
  ground,
  length,
  listOf,
  moving,
  peak,
  positionOf,
  radians,
  random,
  randomRotation,
  rotate,
  rotationOf,
  scale,
  simulate,
  start,
  subtract,
  totals,
  velocityOf,
} from './mechanics.js';
import { assertNear, box, G, sphere, WEIGHTLESS } from './support.js';

// Each of n blocks juts out by s. The centre of mass of all but the lowest is n s / 2 from the
// lowest one's middle, so it passes that block's edge when s is 1 / n of a block's length.
for (const [count, share] of [
  [2, 0.95],
  [2, 1.05],
  [6, 0.95],
  [6, 1.05],
  [15, 0.95],
  [15, 1.05],
]) {
  test(`${count} blocks at ${share} of the greatest overhang ${share < 1 ? 'stand' : 'topple'}`, async (t) => {
    const block = (i) => moving(box(1, 0.25, 1), [(i * share) / count, (i + 0.5) / 4, 0]);
    const bodies = [ground(), ...listOf(count, block)];
    const world = await start(t, bodies);
    const tilt = peak(world, 6, () => 2 * Math.abs(rotationOf(world.bodies[count])[2]));
    if (share < 1) assertBelow(drift(world, bodies), 0.01, 'drift');
    else assertAbove(tilt, radians(15), "the top block's tilt");
  });
}

for (const height of [10, 40]) {
  test(`a tower of ${height} falls when it is struck`, async (t) => {
    const cubes = listOf(height, (i) => moving(box(1), [0, i + 0.5, 0]));
    const ball = moving(sphere(0.6), [-3, height / 3, 0.1], { mass: 20, velocity: [10, 0, 0] });
    const world = simulate(await start(t, [...cubes, ball, ground()]), 8);
    assertBelow(positionOf(world.bodies[height - 1])[1], height / 2, 'the height of the top cube');
  });
}

// The side with the greater mass × arm goes down, until the plank's end meets the ground.
for (const [left, leftArm, right, rightArm, todo] of [
  [1000, 2, 1, 2],
  [1000, 0.6, 1, 2.5],
  [10_000, 0.5, 1, 2.5, 'the direct solve does not settle when the plank is slammed down'],
  [11, 2, 10, 2],
  [10, 2.4, 20, 1],
]) {
  test(
    `${left} kg at ${leftArm} m tips a see-saw against ${right} kg at ${rightArm} m`,
    { todo },
    async (t) => {
      const world = await start(t, [
        moving(box(6, 0.1, 1), [0, 0.45, 0], { mass: 5 }),
        fixed(box(0.02, 0.4, 2), [0, 0.2, 0]),
        moving(box(0.4), [-leftArm, 0.7, 0], { mass: left }),
        moving(box(0.4), [rightArm, 0.7, 0], { mass: right }),
        ground(),
      ]);
      simulate(world, 6);
      assertNear(rotate(rotationOf(world.bodies[0]), [1, 0, 0])[1], 0.4 / 3, 0.01);
    },
  );
}

// A force of a share k of the whole weight leaves the acceleration (k - 1) g.
for (const [name, masses] of [
  ['10 equal cubes', listOf(10, () => 10)],
  ['40 equal cubes', listOf(40, () => 2)],
  ['10,000 kg on two of 1 kg', [1, 1, 10_000]],
]) {
  for (const share of [1, 0.99]) {
    test(`a platform under ${name}, held by ${share} of the weight`, async (t) => {
      const cubes = masses.map((mass, i) => moving(box(1), [0, i + 0.5, 0], { mass }));
      const world = await start(t, [moving(box(4, 1, 4), [0, -0.5, 0], { mass: 20 }), ...cubes]);
      const weight = G * masses.reduce((sum, mass) => sum + mass, 20);
      const hold = () => world.bodies[0].applyForce([0, share * weight, 0], [0, 0, 0]);
      hold();
      simulate(world, 2, hold);
      const rate = (share - 1) * G;
      for (const [i, body] of world.bodies.entries()) {
        assertNear(velocityOf(body), [0, 2 * rate, 0], 0.004);
        assertNear(positionOf(body), [0, i - 0.5 + 2 * rate, 0], 0.01);
      }
    });
  }
}

for (const [seed, heaviest, restitution] of [
  [1, 1, 0],
  [2, 1, 0.8],
  [3, 10_000, 0],
  [4, 10_000, 0.5],
]) {
  test(`a swirling cloud keeps its momenta: up to ${heaviest} kg, restitution ${restitution}`, async (t) => {
    const next = random(seed);
    const bodies = listOf(27, (i) => {
      const position = scale([(i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1], 2);
      const velocity = add(subtract(cross([0, 0.3, 0], position), position), [1, 0, 0]);
      const more = {
        velocity,
        restitution,
        rotation: randomRotation(next),
        mass: heaviest ** next(0, 1),
      };
      return moving(i % 2 ? sphere(0.6) : box(1.2, 0.7, 1), position, more);
    });
    const world = await start(t, bodies, WEIGHTLESS);
    const before = totals(world);
    assertBelow(peak(world, 3, () => totals(world).energy) / before.energy, 1.01, 'energy');
    const after = totals(world);
    const change = (key) => between(after[key], before[key]) / length(before[key]);
    assertBelow(change('momentum'), 1e-4, 'the change of momentum');
    assertBelow(change('angularMomentum'), 0.01, 'the change of angular momentum');
  });
}
