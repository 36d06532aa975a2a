import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, box, compound, floor, open, run, sphere } from './support.js';

/** Runs `misuse` on one of two equal worlds, and asserts that they stay equal in every way. */
async function assertHarmless(context, misuse) {
  const scene = { bodies: [floor(), { shape: box(), position: [0, 2, 0] }] };
  const worlds = [await open(context, scene), await open(context, scene)];
  misuse(worlds[0], worlds[0].bodies[1]);
  const [misused, clean] = worlds.map((world) => {
    const before = [world.hash(), world.toScene(), world.stats.shapeCount];
    const { id, slot } = world.addBody({ shape: sphere(), position: [0.2, 4, 0] });
    return [before, id, slot, run(world, 60).hash()];
  });
  assert.deepEqual(misused, clean);
}

const BAD_VECTORS = [
  [[0, NaN, 0], 'not-finite'],
  [{ x: Infinity, y: 0, z: 0 }, 'not-finite'],
  [{ x: 0, y: 0 }, 'missing-value'],
  [[0, 0], 'bad-value'],
  [[0, 0, 0, 0], 'bad-value'],
  [[0, '1', 0], 'bad-value'],
  [[1e39, 0, 0], 'out-of-range'],
  [null, 'bad-value'],
  [5, 'bad-value'],
];

test('non-finite-input', (t) =>
  assertHarmless(t, (world, body) => {
    const calls = [
      ['position', (bad) => body.setPosition(bad)],
      ['velocity', (bad) => body.setVelocity(bad)],
      ['angularVelocity', (bad) => body.setAngularVelocity(bad)],
      ['force', (bad) => body.applyForce(bad)],
      ['point', (bad) => body.applyForce([1, 0, 0], bad)],
      ['point', (bad) => body.applyImpulse([1, 0, 0], bad)],
      ['torque', (bad) => body.applyTorque(bad)],
      ['impulse', (bad) => body.applyAngularImpulse(bad)],
      ['gravity', (bad) => world.setGravity(bad)],
      ['body.position', (bad) => world.addBody({ shape: box(), position: bad })],
      ['body.velocity', (bad) => world.addBody({ shape: box(), velocity: bad })],
      ['ray.origin', (bad) => world.raycast({ origin: bad, direction: [1, 0, 0] })],
    ];
    for (const [place, call] of calls) {
      for (const [bad, code] of BAD_VECTORS) assertRefused(() => call(bad), code, place);
    }
  }));

test('bad numbers and rotations', (t) =>
  assertHarmless(t, (world, body) => {
    assertRefused(() => body.setRotation([0, 0, 0, 0]), 'out-of-range', 'rotation is [0, 0, 0, 0]');
    assertRefused(() => body.setRotation({ x: 0, y: 1, z: 0 }), 'missing-value', 'rotation.w');
    assertRefused(() => body.setRotation([0, NaN, 0, 1]), 'not-finite', 'rotation[1]');
    assertRefused(() => body.setPosition([0, 0, 2e12]), 'out-of-range', 'position[2]', '1e12');
    assertRefused(() => body.setMass(0), 'out-of-range', 'mass is 0', 'kg');
    assertRefused(() => body.setLinearDamping(-1), 'out-of-range', 'damping');
    assertRefused(() => body.setGravityScale(NaN), 'not-finite', 'scale');
    assertRefused(() => body.setEnabled(0), 'bad-value', 'true or false');
    assertRefused(() => world.addBody(), 'missing-value', 'body');
    assertRefused(() => world.configure({ sleep: false, timeStep: 0 }), 'out-of-range', 'timeStep');
  }));

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 0, 1];
const LINE = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3];
const mesh = (vertices, indices) => ({ type: 'mesh', vertices, indices });
const hull = (points) => ({ type: 'hull', points });
const field = (heights) => ({ type: 'heightField', heights, columns: 3, rows: 3, size: [2, 2] });
const cylinder = (radii) => ({ type: 'cylinder', height: 1, ...radii });

const BAD_SHAPES = [
  [mesh(TRIANGLE, [0, 1, 3]), 'bad-index', 'shape.indices[2] is 3', '3 vertices'],
  [mesh(TRIANGLE, [0, 1, 1.5]), 'bad-index', 'shape.indices[2]'],
  [mesh(TRIANGLE, [0, 1]), 'bad-value', 'shape.indices has 2'],
  [mesh(LINE, [0, 1, 2]), 'degenerate-shape', 'body.shape'],
  [hull(LINE), 'degenerate-shape', 'body.shape', 'one line'],
  [hull([]), 'degenerate-shape', 'shape.points'],
  [hull([...TRIANGLE, 0, NaN, 0]), 'not-finite', 'shape.points[10] is NaN'],
  [hull(Array.from({ length: 9 }, () => [0, 0, 0])), 'bad-value', 'shape.points[0]'],
  [sphere(-1), 'out-of-range', 'shape.radius is -1'],
  [box(1, 0, 1), 'out-of-range', 'shape.size[1] is 0'],
  [compound(), 'bad-value', 'shape.children'],
  [compound(sphere(), box(), hull(LINE)), 'degenerate-shape', 'shape.children[2].shape'],
  [
    compound(compound(sphere(0))),
    'out-of-range',
    'shape.children[0].shape.children[0].shape.radius',
  ],
  [field([0, 0, 0, 0]), 'bad-value', 'shape.heights has 4 items', 'need 9'],
  [field([0, 0, 0, 0, NaN, 0, 0, 0, 0]), 'not-finite', 'shape.heights[4] is NaN'],
  [{ ...field([0, 0, 0]), rows: 1 }, 'out-of-range', 'shape.rows is 1'],
  [{ ...field([]), size: [1, 1, 1] }, 'bad-value', 'shape.size', '[x, z]'],
  [{ ...field([]), rows: 1e4, columns: 1e4 }, 'limit', 'triangles'],
  [cylinder({}), 'missing-value', 'shape.radius is missing'],
  [cylinder({ radiusTop: 1 }), 'missing-value', 'shape.radiusBottom is missing'],
  [cylinder({ radius: 1, radiusTop: 1 }), 'bad-value', 'either radius'],
  [cylinder({ radiusTop: 0, radiusBottom: 0 }), 'degenerate-shape', 'no width'],
  [{ type: 'cone', radius: 1, height: 0 }, 'out-of-range', 'shape.height is 0'],
  [{ type: 'plane', normal: [0, 0, 0] }, 'out-of-range', 'shape.normal is zero'],
  [{ ...hull(TRIANGLE), maxVertices: 3 }, 'out-of-range', 'shape.maxVertices is 3'],
  ['crate', 'unknown-shape', '"crate"'],
];

test('bad-shape-data', (t) =>
  assertHarmless(t, (world) => {
    for (const [shape, code, ...phrases] of BAD_SHAPES) {
      assertRefused(() => world.addBody({ type: 'static', shape }), code, ...phrases);
    }
  }));

test('calls that do not suit the type of a body', (t) =>
  assertHarmless(t, (world) => {
    const [ground] = world.bodies;
    const calls = [
      () => ground.setVelocity([1, 0, 0]),
      () => ground.setAngularVelocity([1, 0, 0]),
      () => ground.setMass(1),
      () => world.addBody({ type: 'static', shape: box(), velocity: [1, 0, 0] }),
      () => world.addBody({ shape: { type: 'plane' } }),
      () => world.addBody({ shape: compound(box(), field(new Float32Array(9))) }),
    ];
    for (const call of calls) assertRefused(call, 'wrong-body-type', 'type: ');
  }));

test('bad changes to a living body', (t) =>
  assertHarmless(t, (world, body) => {
    const { revision } = world;
    const refusals = [
      [() => body.setType('fixed'), 'bad-value', 'type', '"static"?'],
      [() => body.setShape({ type: 'plane' }), 'wrong-body-type', 'Body 1', "type: 'static'"],
      [() => body.setShape(compound(box(3), hull(LINE))), 'degenerate-shape', 'shape.children[1]'],
      [() => body.setShape(box(), 0), 'out-of-range', 'scale is 0', 'mirror'],
      [() => body.setScale([1, NaN, 1]), 'not-finite', 'scale[1]'],
      [() => body.setScale(1e-6), 'out-of-range', 'once scaled'],
      [() => body.setMassProperties({ inertia: [1, 0, 1] }), 'out-of-range', 'inertia[1]'],
      [() => body.setMassProperties({ inertiaRotation: [0, 1, 0, 1] }), 'missing-value', 'inertia'],
      [() => body.setMassProperties({ centreOfMass: [0, 0, 0] }), 'unknown-key', '"centerOfMass"?'],
      [() => body.setLocks({ position: 'w' }), 'bad-value', 'locks.position', '"xy"'],
      [() => body.setSurface({ friction: 2, mask: 2 ** 32 }), 'out-of-range', 'surface.mask'],
      [() => body.setSurface({ group: 0.5 }), 'bad-value', 'surface.group'],
      [() => body.setSurface({ friction: 2 }, 1), 'bad-index', 'child is 1'],
      [() => body.getSurface(-1), 'bad-index', 'child is -1'],
      [() => body.moveTo({ position: [0, 0, 0] }), 'wrong-body-type', 'kinematic'],
      [() => body.on('collide', () => {}), 'bad-value', '"contactBegin"'],
      [() => world.on('hit'), 'bad-value', 'handler is undefined'],
      [() => world.excludePair(body, 1), 'same-body', 'itself'],
      [() => world.excludePair(body, 2), 'bad-index', 'bodyB is 2'],
      [() => world.includePair(null, body), 'bad-value', 'bodyA is null'],
    ];
    for (const refusal of refusals) assertRefused(...refusal);
    assert.equal(world.revision, revision);
  }));

test('bad targets of a move', async (t) => {
  const world = await open(t, { bodies: [{ type: 'kinematic', shape: box() }] });
  const move =
    (...given) =>
    () =>
      world.bodies[0].moveTo(...given);
  const position = [1, 0, 0];
  assertRefused(move(), 'bad-value', 'target is undefined');
  assertRefused(move({}), 'missing-value', 'target is empty');
  assertRefused(move(position), 'bad-value', 'target is [1, 0, 0]');
  assertRefused(move({ position, quaternion: [0, 0, 0, 1] }), 'unknown-key', '"rotation"?');
  assertRefused(move({ position: [NaN, 0, 0] }), 'not-finite', 'target.position[0]');
  assertRefused(move({ position, rotation: [0, 0, 0, 0] }), 'out-of-range', 'target.rotation');
  assertRefused(move({ position }, -1), 'out-of-range', 'seconds');
  assert.equal(run(world, 2).bodies[0].getPosition().x, 0);
});

test('impossible joints', async (t) => {
  const [stranger] = (await open(t, { bodies: [floor()] })).bodies;
  await assertHarmless(t, (world, body) => {
    const join = (more) => () =>
      world.addJoint({ type: 'ball', bodyA: 0, bodyB: body, anchor: [0, 0, 0], ...more });
    assertRefused(join({ bodyA: 1 }), 'same-body', 'itself');
    assertRefused(join({ bodyA: 2 }), 'bad-index', 'joint.bodyA is 2');
    assertRefused(join({ bodyA: stranger }), 'wrong-world', 'joint.bodyA');
    assertRefused(join({ anchor: undefined }), 'missing-value', 'joint.anchor');
    assertRefused(join({ frameA: {} }), 'bad-value', 'both');
    assertRefused(join({ anchor: [NaN, 0, 0] }), 'not-finite', 'joint.anchor[0]');
  });
});
