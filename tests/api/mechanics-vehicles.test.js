import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addCar, play, ramp, TRACK, UP, WHEELBASE } from './actors.js';
import { assertAbove, assertBelow, between, fixed, length, positionOf } from './mechanics.js';
import {
  radians,
  rotate,
  rotationOf,
  sheet,
  spinOf,
  start,
  turn,
  velocityOf,
} from './mechanics.js';
import { assertNear, box, G } from './support.js';

const STEPS = [1 / 30, 1 / 60, 1 / 240];

const road = (friction = 1, more = {}) =>
  fixed({ type: 'plane' }, [0, 0, 0], { friction, ...more });

/** A car that has settled on a road, with `friction` between the two. */
async function stage(
  context,
  { friction = 1, bodies = [road(friction)], timeStep = 1 / 60, sleep = false, ...car } = {},
) {
  const world = await start(context, bodies, { timeStep, sleep });
  const vehicle = addCar(world, { friction, ...car });
  vehicle.setInput({ brake: 1 });
  play(world, 3);
  return [world, vehicle];
}

const launch = ({ body }, speed) => body.setVelocity(rotate(rotationOf(body), [0, 0, speed]));

const assertShare = (actual, expected, share) =>
  assertNear(actual, expected, Math.abs(expected) * share);

test('parked-on-slope: it moves less than 1 cm in 30 s, however it faces', async (t) => {
  const cases = [
    [90, 1, 1 / 60],
    [0, 1, 1 / 60],
    [-90, 1, 1 / 30],
    [40, 3, 1 / 120],
    [200, 0.1, 1 / 60],
  ];
  for (const [degrees, size, timeStep] of cases) {
    const [, , z, w] = turn([0, 0, 1], radians(15));
    const [, s, , c] = turn(UP, radians(degrees));
    const rotation = [-z * s, w * s, z * c, w * c];
    const [world, car] = await stage(t, {
      bodies: [ramp(15, { friction: 1 })],
      rotation,
      size,
      timeStep,
    });
    const before = positionOf(car.body);
    play(world, 30);
    assertBelow(between(before, positionOf(car.body)), 0.001, `at ${degrees}°, the creep`);
  }
});

test('it slides down a slope that is steeper than its friction, as a block does', async (t) => {
  const rotation = turn([0, 0, 1], radians(15));
  const [, car] = await stage(t, {
    friction: 0.2,
    bodies: [ramp(15, { friction: 0.2 })],
    rotation,
  });
  assertShare(
    length(velocityOf(car.body)),
    3 * G * (Math.sin(radians(15)) - 0.2 * Math.cos(radians(15))),
    0.05,
  );
});

test('its springs sag by m g / k, and default ones hold it level', async (t) => {
  for (const timeStep of STEPS) {
    const [, car] = await stage(t, { timeStep, wheel: { stiffness: 40_000 } });
    assertNear(positionOf(car.body), [0, 0.65 - (300 * G) / 40_000, 0], 0.001);
    for (const wheel of car.wheels) {
      assertShare(wheel.getCompression(), (300 * G) / 40_000, 0.002);
      assertShare(wheel.getLoad(), 300 * G, 0.002);
    }
  }
  const [, car] = await stage(t, { chassis: { mass: 9000, centerOfMass: [0, 0, WHEELBASE / 4] } });
  car.wheels.forEach((wheel, i) => {
    assertShare(wheel.getCompression(), 0.4 * 0.8 * 0.35, 0.005);
    assertShare(wheel.getLoad(), (9000 * G * (i < 2 ? 3 : 1)) / 8, 0.005);
  });
});

test('it bounces at √(k/m), and an overload rests on the end of the travel', async (t) => {
  const [world, car] = await stage(t, { wheel: { stiffness: 30_000 }, dampingRatio: 0.02 });
  const crossings = [];
  let before = velocityOf(car.body)[1];
  play(world, 4, (time) => {
    const now = velocityOf(car.body)[1];
    if (before < 0 && now >= 0) crossings.push(time);
    before = now;
  });
  assertShare(
    (crossings.at(-1) - crossings[0]) / (crossings.length - 1),
    2 * Math.PI * Math.sqrt(300 / 30_000),
    0.02,
  );

  const [, laden] = await stage(t, { wheel: { stiffness: 1000, travel: 0.1 } });
  assertNear(positionOf(laden.body)[1], 0.55, 0.002);
});

test('it stops in v²/2μg, in a straight line', async (t) => {
  for (const timeStep of STEPS) {
    for (const [friction, speed, heading] of [
      [1, 20, 0],
      [0.3, 30, 1],
      [0.7, -10, 4],
    ]) {
      const rotation = turn(UP, heading);
      const [world, car] = await stage(t, { friction, timeStep, rotation });
      launch(car, speed);
      play(world, Math.abs(speed) / (friction * G) + 2);
      const [aside, , ahead] = rotate(turn(UP, -heading), positionOf(car.body));
      assertShare(ahead, (speed * Math.abs(speed)) / (2 * friction * G), 0.02);
      assertNear(aside, 0, 0.1);
    }
  }
});

test('it speeds up at F/m, or at μ g on ice, until its top speed', async (t) => {
  for (const timeStep of STEPS) {
    for (const [friction, throttle, expected] of [
      [1, 1, 3],
      [1, -0.5, -1.5],
      [0.1, 1, 0.1 * G],
    ]) {
      const [world, car] = await stage(t, { friction, timeStep, engineForce: 3600, topSpeed: 15 });
      car.setInput({ throttle });
      play(world, 4);
      assertShare(car.getSpeed(), 4 * expected, 0.01);
      assertNear(positionOf(car.body)[0], 0, 0.02);
      play(world, 15);
      assertShare(car.getSpeed(), 15 * Math.sign(throttle), 0.01);
      assertShare(car.wheels[0].getSpin(), car.getSpeed() / 0.35, 0.01);
    }
  }
});

test('its rear axle turns on a radius of L / tan δ', async (t) => {
  for (const timeStep of STEPS) {
    for (const [steer, size] of [
      [1, 1],
      [-0.3, 1],
      [0.5, 0.1],
    ]) {
      const [world, car] = await stage(t, { timeStep, size, topSpeed: 2 * size });
      car.setInput({ throttle: 1, steer });
      play(world, 4);
      const radius = (size * WHEELBASE) / Math.tan(0.6 * steer);
      assertShare(-car.getSpeed() / spinOf(car.body)[1], radius, 0.02);
      assertNear(
        car.wheels[1].getSteerAngle(),
        Math.atan((size * WHEELBASE) / (radius - (size * TRACK) / 2)),
        1e-4,
      );
    }
  }
});

test('it corners at up to μ g, and no harder', async (t) => {
  for (const friction of [0.4, 1]) {
    const [world, car] = await stage(t, { friction });
    car.setInput({ throttle: 0.1, steer: 0.15 });
    let [before, hardest] = [velocityOf(car.body), 0];
    play(world, 45, () => {
      const now = velocityOf(car.body);
      hardest = Math.max(hardest, Math.hypot(now[0] - before[0], now[2] - before[2]) * 60);
      before = now;
    });
    assertShare(hardest, friction * G, 0.05);
  }
});

test('it neither rolls over nor spins when it is thrown into a turn', async (t) => {
  for (const input of [{}, { throttle: 1 }, { brake: 1 }]) {
    const [world, car] = await stage(t, { friction: 0.9 });
    launch(car, 25);
    car.setInput({ steer: 1, ...input });
    play(world, 4, () => {
      assertAbove(rotate(rotationOf(car.body), UP)[1], 0.97, 'its uprightness');
      const speed = length(velocityOf(car.body));
      assertAbove(car.getSpeed(), 0.7 * speed - 1, `with ${Object.keys(input)}, its forward speed`);
    });
  }
});

test('it drives over the seams of a mesh, and up a kerb', async (t) => {
  const kerb = fixed(box(20, 0.15, 60), [0, 0.075, 70], { friction: 1 });
  const [world, car] = await stage(t, {
    bodies: [fixed(sheet(200, 50), [0, 0, 0], { friction: 1 }), kerb],
    rollingResistance: 0,
  });
  const height = positionOf(car.body)[1];
  launch(car, 10);
  car.setInput({});
  play(world, 3.5, () => assertNear(positionOf(car.body)[1], height, 0.001));
  assertShare(car.getSpeed(), 10, 0.001);
  play(world, 3);
  assertNear(positionOf(car.body)[1], height + 0.15, 0.002);
  assertAbove(car.getSpeed(), 9, 'its speed');
});

test('it pushes back on a loose deck, so that momentum is kept', async (t) => {
  for (const mass of [300, 2400]) {
    const deck = { shape: box(6, 0.2, 60), position: [0, -0.1, 0], mass, friction: 1 };
    const ice = fixed({ type: 'plane' }, [0, -0.2, 0], { friction: 0 });
    const [world, car] = await stage(t, { bodies: [ice, deck], engineForce: 1200, sleep: true });
    car.setInput({ throttle: 1 });
    play(world, 2);
    assertShare(car.getSpeed(), 2, 0.02);
    assertShare(velocityOf(world.bodies[1])[2], (-1200 * car.getSpeed()) / mass, 0.03);
  }
});

test('it rides a turntable and a belt, and does not shoot debris away', async (t) => {
  const table = {
    type: 'kinematic',
    shape: box(30, 1, 30),
    position: [5, -0.5, 0],
    angularVelocity: [0, 0.3, 0],
  };
  const [world, car] = await stage(t, { bodies: [table] });
  const before = positionOf(car.body);
  play(world, (2 * Math.PI) / 0.3);
  assertNear(positionOf(car.body), before, 0.05);

  const [, carried] = await stage(t, { bodies: [road(1, { surfaceVelocity: [1, 0, 2] })] });
  assertNear(velocityOf(carried.body), [1, 0, 2], 0.001);

  const chip = { shape: box(0.3, 0.04, 0.3), position: [TRACK / 2, 0.02, 4], mass: 0.1 };
  const [other, runner] = await stage(t, { bodies: [road(), chip] });
  runner.setInput({ throttle: 1 });
  play(other, 3, () => assertBelow(length(velocityOf(other.bodies[1])), 10, "the chip's speed"));
});

test('parked, it sleeps, and wakes to the throttle or when its ground goes', async (t) => {
  const plank = { shape: box(4, 0.2, 6), position: [0, -0.1, 0], mass: 50 };
  const bodies = [fixed(box(50, 1, 50), [0, -0.7, 0]), plank];
  const [world, car] = await stage(t, { bodies, sleep: true });
  play(world, 1, () => car.setInput({ brake: 1 }));
  assert.equal(world.stats.awakeBodyCount, 0);
  car.setInput({ throttle: 0.5 });
  play(world, 2);
  assertAbove(positionOf(car.body)[2], 4, 'its way');
  car.setInput({ brake: 1 });
  play(world, 5);
  assert.ok(car.body.isSleeping());
  world.bodies[0].remove();
  play(world, 0.5);
  assertNear(velocityOf(car.body)[1], -G / 2, 0.2);
});

test('it stops on a bridge of planks, and drives on over it', async (t) => {
  const banks = [fixed(box(8, 1, 10), [0, -0.5, 0]), fixed(box(8, 1, 40), [0, -0.5, 37])];
  const span = { count: 16, width: 4, from: [0, -0.05, 5], to: [0, -0.05, 17] };
  const world = await start(t, banks, {
    generators: [{ type: 'bridge', ...span, body: { mass: 200 } }],
  });
  const car = addCar(world, { topSpeed: 4, input: { throttle: 1 } });
  play(world, 3);
  car.setInput({ brake: 1 });
  play(world, 8);
  assertBelow(length(velocityOf(car.body)), 0.2, 'its swaying');
  car.setInput({ throttle: 1 });
  play(world, 4);
  assertAbove(positionOf(car.body)[2], 20, 'its way');
});
