import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Clip } from 'cairn-physics/export';
import { Raycaster, Triangle, Vector3 } from 'three';
import { loadGlb, parseCsv } from './export.js';
import { assertNear, assertRefused, box, compound, floor, G, open, run } from './support.js';
import { sceneFiles, sphere, STEP, toList, WEIGHTLESS } from './support.js';

const SCENES = new Map(sceneFiles());

const posesOf = (world) =>
  world.bodies
    .filter((body) => body.isEnabled())
    .map((body) => ({ id: body.id, position: body.getPosition(), rotation: body.getRotation() }));

/** Steps, and returns the clip and the poses in each of its frames. */
function film(world, steps, act) {
  const clip = new Clip(world);
  const frames = [posesOf(world)];
  for (let step = 1; step <= steps; step++) {
    act?.(step);
    world.step();
    clip.addFrame();
    frames.push(posesOf(world));
  }
  return { clip, frames };
}

async function assertPlaysBack({ clip, frames }, timeStep = STEP) {
  const glb = await loadGlb(clip.toGlb());
  let time = 0;
  for (const poses of frames) {
    const nodes = glb.shownAt(time).toSorted((a, b) => a.userData.id - b.userData.id);
    assert.deepEqual(
      nodes.map(({ userData }) => userData.id),
      poses.map(({ id }) => id),
    );
    poses.forEach(({ position, rotation }, i) => {
      assertNear(nodes[i].position, position, 1e-4);
      const sign = Math.sign(
        nodes[i].quaternion.dot({ _x: rotation.x, _y: rotation.y, _z: rotation.z, _w: rotation.w }),
      );
      assertNear(
        toList(nodes[i].quaternion).map((part) => sign * part),
        rotation,
      );
    });
    time += timeStep;
  }
  return glb;
}

for (const name of ['beams', 'compounds', 'factory', 'fracture', 'meshes', 'playground', 'toys']) {
  test(`${name} exports as a valid .glb that plays back its poses`, async (t) => {
    const world = await open(t, SCENES.get(`${name}.json`));
    await assertPlaysBack(film(world, 10), world.timeStep);
  });
}

test('bodies that come, break, change, rest, hide and go are right in every frame', async (t) => {
  const crate = (x, more) => ({ shape: box(), position: [x, 0.6, 0], ...more });
  const world = await open(t, {
    bodies: [floor(), crate(0), crate(3), crate(6), crate(9), crate(12)],
  });
  const [, glass, pooled, doomed, changing, sleeper] = world.bodies;
  const acts = {
    5: () => world.addBody({ shape: sphere(), position: [0, 5, 5], angularVelocity: [0, 30, 0] }),
    10: () => glass.shatter(),
    15: () => pooled.setEnabled(false),
    25: () => pooled.setEnabled(true),
    30: () => doomed.remove(),
    35: () => changing.setShape(sphere(0.4)),
    90: () => (assert.ok(sleeper.isSleeping()), sleeper.setVelocity([0, 5, 0])),
    100: () => world.addBody(crate(20)),
  };
  const filmed = film(world, 100, (step) => acts[step]?.());
  assert.ok(glass.pieces.length > 1);
  world.dispose();
  assertNear((await assertPlaysBack(filmed)).duration, 100 * STEP);

  const rows = parseCsv(filmed.clip.toCsv());
  assert.deepEqual(
    rows.map(({ step, id, x, y, z }) => [step, id, x, y, z].map(Number)),
    filmed.frames.flatMap((poses, step) =>
      poses.map(({ id, position }) => [step, id, ...toList(position).map((part) => part + 0)]),
    ),
  );
});

const CLOUD = [-1, -1, -1, 1, -1, -1, 0, 1, -1, 0, 0, 1, 0.1, 0, 0, 0.9, 0.9, 0.9];
const SOLIDS = {
  box: box(1, 2, 3),
  sphere: sphere(1),
  capsule: { type: 'capsule', radius: 0.5, height: 1 },
  'tapered capsule': { type: 'capsule', radiusBottom: 1, radiusTop: 0.3, height: 1.5 },
  'swallowed capsule': { type: 'capsule', radiusBottom: 0.2, radiusTop: 1, height: 0.5 },
  cylinder: { type: 'cylinder', radiusBottom: 0.5, radiusTop: 1, height: 2 },
  cone: { type: 'cone', radius: 1, height: 2 },
  hull: { type: 'hull', points: CLOUD },
  'simplified hull': { type: 'hull', points: CLOUD, maxVertices: 4 },
  compound: compound({ shape: box(), position: [2, 0, 0], rotation: [0, 0, 0.3, 1] }, sphere(0.7)),
};
const SURFACES = {
  plane: { type: 'plane', normal: [1, 2, 3] },
  'height field': {
    type: 'heightField',
    heights: [0, 1, 0, 2, 0, 1],
    columns: 3,
    rows: 2,
    size: [4, 2],
  },
  mesh: { type: 'hills', size: [4, 1, 4], cells: 3 },
};

function trianglesIn(scene) {
  const triangles = [];
  scene.updateMatrixWorld();
  scene.traverse(({ geometry, matrixWorld }) => {
    for (let i = 0; i < (geometry?.index.count ?? 0); i += 3) {
      const { position, normal } = geometry.attributes;
      const corners = [0, 1, 2].map((k) => geometry.index.getX(i + k));
      const triangle = new Triangle().setFromAttributeAndIndices(position, ...corners);
      const shading = normal && new Vector3().fromBufferAttribute(normal, corners[0]);
      assert.ok(!shading || shading.dot(triangle.getNormal(new Vector3())) > 0.8);
      for (const corner of [triangle.a, triangle.b, triangle.c]) corner.applyMatrix4(matrixWorld);
      triangles.push(triangle);
    }
  });
  return triangles;
}

for (const [name, shape] of Object.entries({ ...SOLIDS, ...SURFACES })) {
  test(`a ${name} is exported as it collides, also when stretched and mirrored`, async (t) => {
    for (const scale of [1, [-1, 1.5, 0.8]]) {
      const type = name in SOLIDS ? 'dynamic' : 'static';
      const body = { type, shape, scale, position: [1, 2, 3], rotation: [0.2, 0.4, 0.1, 1] };
      const world = await open(t, { bodies: [body] });
      const triangles = trianglesIn((await loadGlb(new Clip(world).toGlb())).scene);
      for (const triangle of triangles) {
        assert.ok(triangle.getArea() > 0);
        assertNear(world.nearest({ point: triangle.a }).distance, 0, 1e-3);
        assertNear(world.nearest({ point: triangle.getMidpoint(new Vector3()) }).distance, 0, 0.03);
      }
      if (type === 'static') continue;
      // Only a closed surface, wound outward, has the solid's volume. Facets cut a sphere by 3%.
      const volume = triangles.reduce((sum, { a, b, c }) => sum + a.dot(b.clone().cross(c)) / 6, 0);
      assertNear((1000 * volume) / world.bodies[0].getMass(), 0.98, 0.021);
    }
  });
}

test('names, colours and sensors are kept, and equal bodies share a mesh', async (t) => {
  const bodies = [
    { name: 'vase', color: '#ff8000' },
    { color: '#ff8000' },
    { sensor: true },
    { name: 'left out' },
  ].map((more, i) => ({ shape: box(), position: [3 * i, 0, 0], ...more }));
  const world = await open(t, { ...WEIGHTLESS, bodies });
  const clip = new Clip(world, { filter: ({ id }) => id !== 3, color: () => '#123456' });
  const [vase, twin, sensor, ...rest] = (await loadGlb(clip.toGlb())).scene.children;
  assert.deepEqual([vase.name, vase.material.color.getHexString(), rest], ['vase', 'ff8000', []]);
  assert.equal(vase.geometry, twin.geometry);
  assert.ok(sensor.material.transparent && !vase.material.transparent);

  world.bodies[2].setSurface({ sensor: false });
  const plain = new Clip(world, { color: ({ id }) => (id === 2 ? '#123456' : '#000000') });
  const pieces = world.bodies[2].shatter();
  run(world, 1);
  plain.addFrame();
  const shown = (await loadGlb(plain.toGlb())).shownAt(STEP).slice(-pieces.length);
  assert.ok(shown.every(({ material }) => material.color.getHexString() === '123456'));
});

test("a vehicle's wheels turn with it", async (t) => {
  const world = await open(t, SCENES.get('rally.json'));
  const [car] = world.vehicles;
  car.setInput({ throttle: 1, steer: 0.5 });
  const { clip } = film(world, 40);
  const nodes = (await loadGlb(clip.toGlb())).shownAt(clip.duration);
  const chassis = nodes.find(({ userData }) => userData.id === car.body.id);
  const wheels = chassis.children.filter(({ name }) => name.includes('wheel'));
  assert.equal(wheels.length, car.wheels.length);
  car.wheels.forEach((wheel, i) => {
    assertNear(wheels[i].position, wheel.getLocalPosition());
    assertNear(
      toList(wheels[i].quaternion).map(Math.abs),
      toList(wheel.getLocalRotation()).map(Math.abs),
    );
    const ray = new Raycaster(
      wheels[i].localToWorld(new Vector3(1, 0.01, 0.02)),
      new Vector3(-1, 0, 0).transformDirection(wheels[i].matrixWorld),
    );
    assertNear(ray.intersectObject(wheels[i])[0].distance, 1 - wheel.width / 2, 1e-4);
  });
});

test('a clip follows a world that is rolled back', async (t) => {
  const bodies = [
    floor(),
    { shape: box(), position: [0, 3, 0] },
    { shape: sphere(), position: [3, 3, 0] },
  ];
  const [world, straight] = [await open(t, { bodies }), await open(t, { bodies })];
  let snapshot;
  const { clip } = film(world, 20, (step) => {
    if (step === 6) snapshot = world.snapshot();
    if (step === 10) world.bodies[1].shatter();
  });
  world.restore(snapshot);
  for (let step = 5; step < 15; step++) {
    world.step();
    clip.addFrame();
  }
  const expected = film(straight, 15).clip;
  assert.equal(clip.toCsv(), expected.toCsv());
  assert.deepEqual(clip.toGlb(), expected.toGlb());
});

test('an empty world exports', async (t) => {
  const { clip } = film(await open(t), 2);
  assert.deepEqual((await loadGlb(clip.toGlb())).scene.children, []);
  assert.deepEqual(parseCsv(clip.toCsv()), []);
});

test('the CSV of a falling ball follows mechanics, at uneven frames', async (t) => {
  const ball = { shape: sphere(), position: [1e9 + 0.125, 0, 0], angularVelocity: [0, 2, 0] };
  const world = run(await open(t, { bodies: [ball] }), 30);
  const clip = new Clip(world);
  for (const steps of [6, 0, 24]) {
    run(world, steps);
    clip.addFrame();
  }
  const rows = parseCsv(clip.toCsv());
  assert.deepEqual(
    rows.map(({ step, time }) => [step, time]),
    [
      ['30', '0'],
      ['36', '0.1'],
      ['60', '0.5'],
    ],
  );
  for (const { step, x, y, qy, qw, vy, wy } of rows) {
    const time = step * STEP;
    assert.equal(x, '1000000000.125');
    assertNear([vy, wy, qy, qw].map(Number), [-G * time, 2, Math.sin(time), Math.cos(time)], 1e-3);
    assertNear(Number(y), (-G * time * time) / 2, 0.05);
  }
});

test('names stay text in the CSV', async (t) => {
  const plain = ['a, "b"\r\nc', 'größe 石', 'left-arm', ''];
  const guarded = {
    '=1+1': "'=1+1",
    '+x': "'+x",
    ' -x': "' -x",
    '@SUM(A1)': "'@SUM(A1)",
    '\t=1': "\t'=1",
    'a;=1': "a;'=1",
  };
  const bodies = [...plain, ...Object.keys(guarded)].map((name) => ({ name, shape: sphere() }));
  const rows = parseCsv(new Clip(await open(t, { bodies })).toCsv());
  assert.deepEqual(
    rows.map(({ name }) => name),
    [...plain, ...Object.values(guarded)],
  );
});

test('bad arguments are refused, and a refused frame changes nothing', async (t) => {
  const world = await open(t, { bodies: [{ shape: box(), color: '#000000' }] });
  assertRefused(() => new Clip({}), 'bad-value', 'createWorld');
  assertRefused(() => new Clip(world, { colour: () => '' }), 'unknown-key', 'color');
  assertRefused(() => new Clip(world, { filter: true }), 'bad-value', 'options.filter');
  const clip = new Clip(world, { color: () => 'red' });
  const before = clip.toCsv();
  run(world, 1).addBody({ shape: box() });
  assertRefused(() => clip.addFrame(), 'bad-value', 'options.color');
  world.dispose();
  assertRefused(() => clip.addFrame(), 'disposed');
  assert.equal(clip.toCsv(), before);
});
