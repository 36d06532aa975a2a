import assert from 'node:assert/strict';
import { test } from 'node:test';
import { simulate } from './mechanics.js';
import { assertNear, assertRefused, box, open, run, sphere, WEIGHTLESS } from './support.js';

const PAIR = [
  { shape: box(0.2), mass: 3, rotation: [1, 2, 3, 4] },
  { shape: box(0.2), mass: 2, position: [1, 0, 0], angularVelocity: [1, 2, 3] },
];
const AT = { anchor: [0.5, 0, 0], axis: [0, 1, 1] };
const HINGE = { type: 'hinge', bodyA: 0, bodyB: 1, ...AT };

/** The keys of each type that a saved scene gives back as they are. */
const RULES = [
  { type: 'fixed', name: 'weld', breakForce: 1e6, breakTorque: 2e6, collideConnected: true },
  { type: 'ball', swingLimit: Math.PI },
  { type: 'ball', swingLimit: 0.7, twistLimits: [-0.1, 0.2], friction: 0.01 },
  { type: 'ball', motor: { target: [0, 1, 0, 0], maxSpeed: 2, maxTorque: 3 } },
  { type: 'hinge', limits: [null, 0.7], friction: 0.1, motor: { velocity: -1.1, maxTorque: 0.3 } },
  { type: 'hinge', motor: { target: 0.3, frequency: 1.7, dampingRatio: 0.3 } },
  { type: 'slider', limits: [-0.1, 0.1], motor: { target: 0.05, maxForce: 9 } },
  { type: 'distance', length: 1.1 },
  { type: 'distance', limits: [null, null] },
  { type: 'distance', limits: [0.9, 1.2], friction: 2, motor: { velocity: 0.1 } },
  { type: 'rope', length: 1.3 },
  { type: 'spring', length: 0.9, stiffness: 50, damping: 0.1, maxForce: 80, limits: [0.1, 3] },
  { type: 'sixAxis', axes: { x: {}, rotationZ: { friction: 1 }, swing: { limits: [null, 1] } } },
];

const reopen = (context, world) => open(context, JSON.parse(JSON.stringify(world.toScene())));

test('every type comes back from toScene as it was given, and moves on alike', async (t) => {
  for (const rules of RULES) {
    const place = /distance|rope|spring/.test(rules.type) ? { anchorA: [0, 0.1, 0] } : AT;
    for (const bodyA of [0, undefined]) {
      const joints = [{ bodyA, bodyB: 1, ...place, ...rules }];
      const world = run(await open(t, { ...WEIGHTLESS, bodies: PAIR, joints }), 30);
      const { frameA: _a, frameB: _b, angle: _angle, ...saved } = world.toScene().joints[0];
      assert.deepEqual(saved, {
        ...(bodyA === 0 && { bodyA }),
        bodyB: 1,
        collideConnected: false,
        ...rules,
      });
      const copy = run(await reopen(t, world), 10);
      assertNear(copy.bodies[1].getPosition(), run(world, 10).bodies[1].getPosition(), 2e-3);
    }
  }
});

test('a saved hinge keeps its angle, bent or many turns on', async (t) => {
  for (const target of [1, -3.1, Math.PI, 3.2, -40]) {
    const joints = [{ ...HINGE, motor: { target, maxSpeed: 20, maxTorque: 100 } }];
    const world = simulate(
      await open(t, { ...WEIGHTLESS, bodies: [{ ...PAIR[0], type: 'static' }, PAIR[1]], joints }),
      3,
    );
    const copy = await reopen(t, world);
    assertNear(copy.joints[0].getAngle(), target, 0.01);
    assertNear(run(copy, 30).joints[0].getAngle(), target, 0.01);
  }
});

test('a spring keeps its set when it is unloaded, and when it is saved', async (t) => {
  const spring = { stiffness: 1000, damping: 400, yieldForce: 20, hardening: 0.5 };
  const joints = [{ type: 'spring', bodyB: 0, anchorA: [0, 1, 0], ...spring }];
  const bodies = [{ shape: sphere(0.1), mass: 3 }];
  const world = await open(t, { gravity: [0, -10, 0], sleep: false, bodies, joints });
  // The 10 N past its yield stretch it by 2 cm, at half the stiffness. Half of that springs back.
  simulate(world, 8).setGravity([0, 0, 0]);
  assertNear(simulate(world, 4).joints[0].getDistance(), 1.01, 0.0005);
  const copy = await reopen(t, world);
  assert.deepEqual(copy.joints[0].getSpring(), world.joints[0].getSpring());
  assertNear(simulate(copy, 2).joints[0].getDistance(), 1.01, 0.0005);
});

test('a joint that breaks is gone before any handler runs, and with no handler too', async (t) => {
  const weak = { type: 'fixed', bodyA: 0, bodyB: 1, anchor: [0, 0, 0], breakTorque: 5 };
  const scene = { bodies: [{ ...PAIR[0], type: 'static' }, PAIR[1]], joints: [weak] };
  const quiet = await open(t, scene);
  const [broken] = quiet.joints;
  quiet.advance(0.05);
  assert.deepEqual([quiet.joints.length, quiet.stats.jointCount, broken.isRemoved()], [0, 0, true]);
  const breaks = quiet.events.filter(({ type }) => type === 'jointBreak');
  assert.ok(breaks.length === 1 && breaks[0].joint === broken && breaks[0].torque > 5);
  assertRefused(() => broken.getForce(), 'stale-handle', 'breaking');

  const world = await open(t, scene);
  const heard = [];
  for (const source of [world, ...world.bodies]) {
    source.on('jointBreak', ({ joint }) => heard.push(joint.isRemoved()));
  }
  const stopMending = world.on('jointBreak', () =>
    world.addJoint({ ...weak, breakTorque: undefined }),
  );
  world.advance(0.05);
  assert.deepEqual(heard, [true, true, true]);
  assert.equal(run(world, 10).joints[0].getBreakTorque(), null);
  stopMending();
  world.joints[0].setBreakForce(1);
  assert.equal(run(world, 1).joints.length, 0);
});

test('removing a body wakes what hung from it, and a new motor wakes its bodies', async (t) => {
  const hanging = { shape: sphere(0.1), position: [0, -1, 0] };
  const world = await open(t, {
    bodies: [{ type: 'static', shape: sphere(0.1) }, hanging, { ...hanging, position: [3, 0, 0] }],
    joints: [
      { type: 'rope', bodyA: 0, bodyB: 1 },
      { type: 'hinge', bodyB: 2, anchor: [3, 0, 0], axis: [0, 1, 0] },
    ],
  });
  const [[hook, weight, wheel], [rope, hinge]] = [run(world, 120).bodies, world.joints];
  assert.ok(weight.isSleeping() && wheel.isSleeping());
  hook.remove();
  hinge.setMotor({ velocity: 1, maxTorque: 10 });
  run(world, 30);
  assert.ok(rope.isRemoved());
  assertNear([weight.getVelocity().y, hinge.getSpeed()], [-4.905, 1], 0.01);
});

test('impossible joints and changes are refused, and change nothing', async (t) => {
  const joints = [
    HINGE,
    { type: 'sixAxis', bodyB: 1 },
    { type: 'spring', bodyA: 0, bodyB: 1, frequency: 1 },
  ];
  const world = await open(t, { bodies: PAIR, joints });
  const before = world.toScene();
  const hinge = (more) => () => world.addJoint({ ...HINGE, ...more });
  const other = (type, more) => () => world.addJoint({ type, bodyA: 0, bodyB: 1, ...more });
  assertRefused(hinge({ bodyA: 1 }), 'same-body', 'itself');
  assertRefused(hinge({ limits: [1, -1] }), 'out-of-range', 'joint.limits is [1, -1]', 'reversed');
  assertRefused(hinge({ limits: [0, Infinity] }), 'not-finite', 'joint.limits[1]', 'null');
  assertRefused(hinge({ axis: [0, 0, 0] }), 'out-of-range', 'joint.axis is zero');
  assertRefused(hinge({ axis: undefined }), 'missing-value', 'joint.axis');
  assertRefused(hinge({ angle: 1 }), 'bad-value', 'joint.angle');
  assertRefused(hinge({ breakForce: 0 }), 'out-of-range', 'joint.breakForce');
  assertRefused(hinge({ motor: { maxForce: 1 } }), 'unknown-key', 'maxTorque');
  assertRefused(hinge({ motor: { target: 1, velocity: 1 } }), 'bad-value', 'maxSpeed');
  assertRefused(hinge({ motor: { stiffness: 1, frequency: 1 } }), 'bad-value', 'motor.stiffness');
  assertRefused(other('ball', { ...AT, twistLimits: [1, 0] }), 'out-of-range', 'joint.twistLimits');
  assertRefused(other('spring'), 'missing-value', 'joint.stiffness');
  assertRefused(other('rope', { bodyA: undefined }), 'missing-value', 'joint.anchorA');
  assertRefused(other('distance', { length: 1, limits: [0, 2] }), 'bad-value', 'joint.length');
  assertRefused(other('distance', { limits: [-2, -1] }), 'out-of-range', 'negative');
  assertRefused(
    other('sixAxis', { axes: { z: { limits: [1, 0] } } }),
    'out-of-range',
    'axes.z.limits',
  );

  const [door, general, spring] = world.joints;
  assertRefused(() => door.setLimits([1, 0]), 'out-of-range', 'reversed');
  assertRefused(() => door.setMotor({ velocity: NaN }), 'not-finite', 'motor.velocity');
  assertRefused(() => door.setMotor(), 'bad-value', 'motor');
  assertRefused(() => door.setFriction(-1), 'out-of-range', 'friction');
  assertRefused(() => door.setFrameB({ rotation: [0, 0, 0, 0] }), 'out-of-range', 'frame.rotation');
  assertRefused(() => general.getPosition('rotationx'), 'bad-value', '"rotationX"');
  assertRefused(() => general.setAxis('x'), 'bad-value', 'rules');
  assertRefused(() => spring.setSpring({}), 'missing-value', 'spring.stiffness');
  assert.deepEqual(world.toScene(), before);
});
