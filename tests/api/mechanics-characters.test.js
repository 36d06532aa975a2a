import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feetOf, headed, ledge, play, profile, ramp, stairs, standing, UP } from './actors.js';
import { assertBelow, between, fixed, ground, listOf } from './mechanics.js';
import { length, totals } from './mechanics.js';
import { positionOf, radians, rotate, rotationOf, start, turn, velocityOf } from './mechanics.js';
import { assertNear, box, G } from './support.js';

async function stage(context, bodies, character = standing([0, 0, 0]), more = {}) {
  const world = await start(context, bodies, { characters: [character], ...more });
  return [world, world.characters[0]];
}

/** Speeds, headings and time steps. */
const GAITS = [
  [3, 0, 1 / 60],
  [0.5, 1, 1 / 60],
  [8, 2.5, 1 / 30],
  [3, -0.7, 1 / 240],
];

/** Walks toward +x of bodies that are turned by each heading, and gives [x, feet] to `judge`. */
async function walkOver(context, bodies, distance, judge, size = {}) {
  for (const [speed, heading, timeStep] of GAITS) {
    const from = standing(rotate(turn(UP, heading), [-1, 0, 0]), size);
    const [world, walker] = await stage(context, headed(bodies, heading), from, { timeStep });
    walker.setInput({ velocity: rotate(turn(UP, heading), [speed, 0, 0]) });
    const seen = { highest: 0, airborne: 0, what: `at ${speed} m/s and ${timeStep} s` };
    play(world, distance / speed, () => {
      seen.highest = Math.max(seen.highest, feetOf(walker, size.height));
      seen.airborne += !walker.isGrounded();
    });
    const [x] = rotate(turn(UP, -heading), positionOf(walker.body));
    // Getting up to speed at 60 m/s² costs v²/2a, less the half step by which its legs lead.
    const lost = Math.max(speed ** 2 / 120 - (speed * timeStep) / 2, 0);
    const lag = -1 + speed * timeStep * world.stats.stepCount - lost - x;
    judge({ ...seen, x, lag, feet: feetOf(walker, size.height), world, walker });
  }
}

test('ride-a-lift: it is grounded on every step, and its feet keep their gap', async (t) => {
  const drives = [
    (lift, time, step) => lift.moveTo({ position: [0, Math.sin(2 * (time + step)), 0] }),
    (lift, time) => lift.setVelocity([0, 2 * Math.cos(2 * time), 0]),
    (lift, time, step) => lift.setPosition([0, Math.sin(2 * (time + step)), 0]),
  ];
  for (const [i, drive] of drives.entries()) {
    const lift = { type: 'kinematic', shape: box(4, 0.5, 4) };
    const [world, rider] = await stage(t, [lift], standing([0, 0.25, 0]), { sleep: true });
    if (i < 2) rider.body.setVelocity([0, 2, 0]);
    drive(world.bodies[0], 0, world.timeStep);
    play(world, 30, (time) => {
      assert.ok(rider.isGrounded(), `drive ${i}, at ${time} s`);
      assertNear(feetOf(rider) - world.bodies[0].getPosition().y, 0.25, 0.005);
      drive(world.bodies[0], time, world.timeStep);
    });
  }
});

test('stairs-and-slopes: it climbs ten stairs without leaving them or slowing', async (t) => {
  const corners = listOf(10, (i) => [i, i + 1].map((k) => [1 + 0.3 * i, 0.2 * k])).flat();
  for (const flight of [
    [ground(), ...stairs(10, 0.2, 0.3)],
    [profile([[-9, 0], ...corners, [20, 2]])],
  ]) {
    await walkOver(t, flight, 8, ({ lag, feet, airborne, what }) => {
      assertNear(feet, 2, 0.002);
      assertNear(lag, 0, 0.02);
      assert.equal(airborne, 0, what);
    });
  }
});

test('stairs-and-slopes: a ledge stops it just when that is higher than its step', async (t) => {
  const sizes = [
    {},
    { height: 1, radius: 0.5, stepHeight: 0.1 },
    { radius: 0.2, stepHeight: 0.5 },
    { height: 0.18, radius: 0.03, stepHeight: 0.03 },
  ];
  for (const size of sizes) {
    for (const share of [0.3, 1, 1.05, 4 / 3]) {
      const height = share * (size.stepHeight ?? 0.3);
      const judge = ({ x, feet, highest, what }) => {
        assertNear(feet, share <= 1 ? height : 0, 0.002);
        if (share > 1) assertBelow(Math.max(x, highest), 0.002, `${height} m ${what}, its gain`);
      };
      await walkOver(t, [ground(), ledge(0, height)], 3, judge, size);
    }
  }
});

const slopes = (degrees) => [
  [ground(), ramp(degrees)],
  [profile([[-9, 0], ...listOf(30, (i) => [i / 2, (i / 2) * Math.tan(radians(degrees))])])],
];

test('stairs-and-slopes: it climbs up to its limit, and does not slip when idle', async (t) => {
  for (const degrees of [10, 40, 44.5]) {
    for (const bodies of slopes(degrees)) {
      await walkOver(t, bodies, 5, ({ lag, airborne, world, walker, what }) => {
        assertNear(lag, 0, 0.02);
        assert.equal(airborne, 0, what);
        assertNear(walker.getGroundNormal().y, Math.cos(radians(degrees)), 1e-3);
        walker.setInput({});
        play(world, 0.2);
        const before = positionOf(walker.body);
        play(world, 5);
        assertBelow(between(before, positionOf(walker.body)), 0.001, 'the slip');
      });
    }
  }
});

test('stairs-and-slopes: it gains nothing on a steeper ramp, and slides off one', async (t) => {
  for (const degrees of [46, 50, 80]) {
    for (const bodies of slopes(degrees)) {
      await walkOver(t, bodies, 6, ({ highest, airborne, what }) => {
        assertBelow(highest, 0.01, `on ${degrees}° ${what}, the gain`);
        assert.equal(airborne, 0, what);
      });
    }
  }
  const [world, walker] = await stage(t, slopes(50)[0], standing([3, 3.8, 0]));
  walker.setInput({ velocity: [3, 0, 0], jump: true });
  play(world, 0.5, () => assert.ok(!walker.isGrounded()));
  walker.setInput({ velocity: [3, 0, 0] });
  play(world, 3);
  assertNear(feetOf(walker), 0, 0.002);
});

test('it keeps to stairs and slopes on the way down, but falls off a cliff', async (t) => {
  const corners = listOf(10, (i) => [i, i + 1].map((k) => [0.3 * i, -0.2 * k])).flat();
  for (const points of [
    corners,
    [
      [0, 0],
      [2.4, -2],
    ],
  ]) {
    await walkOver(t, [profile([[-9, 0], ...points, [20, -2]])], 6, ({ feet, airborne, what }) => {
      assertNear(feet, -2, 0.002);
      assert.equal(airborne, 0, what);
    });
  }
  const [world, walker] = await stage(t, [ground(), ledge(0, 3)], standing([1, 3, 0]));
  walker.setInput({ velocity: [-3, 0, 0] });
  let airborne = 0;
  play(world, 2, () => (airborne += walker.isGrounded() ? 0 : world.timeStep));
  assertNear(airborne, Math.sqrt((2 * 3) / G), 0.07);
  assertNear(feetOf(walker), 0, 0.002);
});

test('it slides along a wall, and comes to rest in a corner', async (t) => {
  const [world, walker] = await stage(t, [
    ground(),
    ledge(1, 3),
    fixed(box(40, 3, 2), [0, 1.5, 9]),
  ]);
  walker.setInput({ velocity: [3, 0, 2] });
  play(world, 2);
  assertNear(velocityOf(walker.body), [0, 0, 2], 0.01);
  play(world, 3);
  assertNear(positionOf(walker.body), [0.7, 0.9, 7.7], 0.002);
  assertNear(velocityOf(walker.body), [0, 0, 0], 0.01);
});

test('it crosses hills, as a mesh or a height field, at its own speed', async (t) => {
  const heights = listOf(41 * 41, (i) => Math.sin((i % 41) / 2) * Math.cos(Math.floor(i / 41) / 3));
  const field = { type: 'heightField', heights, columns: 41, rows: 41, size: [40, 40] };
  for (const shape of [field, { type: 'hills', size: [40, 2, 40] }]) {
    const [world, walker] = await stage(t, [fixed(shape, [0, 0, 0])], standing([-15, 2, -9]));
    play(world, 1);
    walker.setInput({ velocity: [4, 0, 3] });
    play(world, 6, () => assert.ok(walker.isGrounded()));
    const [x, , z] = positionOf(walker.body);
    assertNear([x, z], [9, 9], 0.25);
  }
});

test('a jump rises v²/2g, and a ceiling ends it', async (t) => {
  for (const [ceiling, expected] of [
    [9, 16 / (2 * G)],
    [2.1, 0.3],
  ]) {
    const bodies = [ground(), fixed(box(9, 1, 9), [0, ceiling + 0.5, 0])];
    const [world, jumper] = await stage(t, bodies, standing([0, 0, 0], { jumpSpeed: 4 }));
    jumper.setInput({ jump: true });
    world.step();
    jumper.setInput({});
    let highest = 0;
    play(world, 1.5, () => (highest = Math.max(highest, feetOf(jumper))));
    assertNear(highest, expected, 0.005);
    assert.ok(jumper.isGrounded());
  }
});

test('it jumps up through a one-way platform, and out of a groove', async (t) => {
  const platform = fixed(box(4, 0.1, 4), [0, 0.95, 0], { oneWay: true });
  const [world, jumper] = await stage(t, [ground(), platform]);
  play(world, 0.2);
  jumper.setInput({ jump: true });
  world.step();
  jumper.setInput({});
  play(world, 2);
  assertNear(feetOf(jumper), 1, 0.002);

  const [other, stuck] = await stage(t, [ramp(60), ramp(-60)], standing([0.1, 1, 0]));
  play(other, 2);
  assert.ok(stuck.isGrounded());
});

test('it rides a turntable and a belt, and keeps their speed when it jumps', async (t) => {
  const table = {
    type: 'kinematic',
    shape: { type: 'cylinder', radius: 4, height: 1 },
    position: [0, -0.5, 0],
    angularVelocity: [0, 1, 0],
  };
  const [world, rider] = await stage(t, [table], standing([3, 0, 0]));
  rider.body.setVelocity([0, 0, -3]);
  play(world, 20);
  assertNear(positionOf(rider.body), rotate(turn(UP, 20), [3, 0.9, 0]), 0.01);
  assertNear(rotationOf(rider.body), turn(UP, 20), 0.001);

  const [other, jumper] = await stage(t, [ground({ surfaceVelocity: [2, 0, 0] })]);
  play(other, 1);
  const before = positionOf(jumper.body)[0];
  jumper.setInput({ jump: true });
  play(other, 3);
  assertNear(positionOf(jumper.body)[0] - before, 6, 0.02);
});

test('it pushes a crate just when its force is more than the friction', async (t) => {
  for (const timeStep of [1 / 30, 1 / 60, 1 / 240]) {
    for (const mass of [10, 120, 220, 5000]) {
      const crate = { shape: box(1), position: [1, 0.5, 0], mass, lockRotation: true };
      const [world, pusher] = await stage(t, [ground(), crate], undefined, { timeStep });
      pusher.setInput({ velocity: [1.5, 0, 0] });
      play(world, 2);
      const before = positionOf(world.bodies[1])[0];
      play(world, 2);
      assertNear(
        positionOf(world.bodies[1])[0] - before,
        0.5 * mass * G < 800 ? 3 : 0,
        mass > 200 ? 0.002 : 0.15,
      );
    }
  }
});

test('it weighs on what it stands on, and rides a loose cart', async (t) => {
  const cart = {
    shape: box(3, 0.4, 3),
    position: [0, 0.2, 0],
    mass: 20,
    friction: 0,
    velocity: [2, 0, 0],
  };
  const [world, rider] = await stage(t, [ground(), cart], standing([0, 0.4, 0]));
  rider.body.setVelocity([2, 0, 0]);
  play(world, 3, () => assert.equal(rider.getGround(), world.bodies[1]));
  assertNear(positionOf(rider.body), [6, 1.3, 0], 0.01);

  const plank = { shape: box(6, 0.1, 1), position: [0, 0.55, 0], mass: 20 };
  const [other, walker] = await stage(
    t,
    [ground(), fixed(box(0.2, 0.5, 1), [0, 0.25, 0]), plank],
    standing([2, 0.6, 0]),
  );
  play(other, 3);
  assertBelow(feetOf(walker), 0.35, 'its end of the seesaw');
  assert.ok(walker.isGrounded());
});

test('a moving wall, a heavy ball and an impulse all move it', async (t) => {
  for (const speed of [0.05, 4]) {
    const wall = {
      type: 'kinematic',
      shape: box(1, 3, 4),
      position: [-0.8, 1.5, 0],
      velocity: [speed, 0, 0],
    };
    const [world, idler] = await stage(t, [ground(), wall], undefined, { sleep: true });
    play(world, 2);
    assertNear(positionOf(idler.body), [2 * speed, 0.9, 0], 0.01);
  }
  const ball = {
    shape: { type: 'sphere', radius: 0.5 },
    position: [-2, 1, 0],
    velocity: [10, 0, 0],
    mass: 240,
    gravityScale: 0,
  };
  const [world, victim] = await stage(t, [ground(), ball]);
  let fastest = 0;
  play(world, 0.3, () => (fastest = Math.max(fastest, velocityOf(victim.body)[0])));
  assertNear(fastest, (240 * 10) / (240 + 80), 0.4);

  const [other, thrown] = await stage(t, [ground()]);
  play(other, 0.2);
  thrown.body.applyImpulse([160, 400, 0]);
  play(other, 0.5);
  assertNear(positionOf(thrown.body), [1, 0.9 + 2.5 - G / 8, 0], 0.005);
  assert.ok(!thrown.isGrounded());
});

test('standing on a rope bridge, it keeps its footing and feeds no swing', async (t) => {
  for (const mass of [3, 15, 60]) {
    const bridge = { type: 'bridge', count: 10, from: [-3, 0, 0], to: [3, 0, 0], body: { mass } };
    const [world, idler] = await stage(t, [], standing([0.3, -0.3, 0]), { generators: [bridge] });
    const planks = { bodies: world.bodies.slice(0, 10), getGravity: () => world.getGravity() };
    const energy = () =>
      totals(planks).energy + 80 * (G * feetOf(idler) + length(velocityOf(idler.body)) ** 2 / 2);
    play(world, 2);
    const before = energy();
    play(world, 8, () => assert.ok(idler.isGrounded()));
    assertBelow(energy(), before, `on planks of ${mass} kg, the energy`);
  }
});

test('it stands firm in a wind, and floats off its feet in deep water', async (t) => {
  const [world, idler] = await stage(t, [ground()]);
  world.addField({ type: 'wind', velocity: [15, 0, 0] });
  play(world, 2);
  assertNear(positionOf(idler.body), [0, 0.9, 0], 0.001);
  world.addField({ type: 'water', position: [0, 2, 0], size: [500, 4, 500] });
  play(world, 3);
  assert.ok(!idler.isGrounded() && feetOf(idler) > 2);
});
