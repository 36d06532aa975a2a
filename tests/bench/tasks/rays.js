// Times rays through a scene, one at a time or in a batch.
import { SCENES } from '../scenes/catalog.js';
import { hills, PRIMITIVES, rocks } from '../scenes/layouts.js';
import { fixed, gridMesh, random, scene } from '../scenes/pieces.js';
import { axisAngle, length, scale, sub } from '../scenes/vectors.js';

const REACH = 300; // m

const within = (next, half, low, high) => [next(-half, half), next(low, high), next(-half, half)];

function scatter(next) {
  const shapes = [...PRIMITIVES, ...rocks(3, 24)];
  const bodies = Array.from({ length: 20_000 }, (_, i) =>
    fixed(shapes[i % shapes.length], within(next, 60, 0, 30), {
      rotation: axisAngle([0.6, 0, 0.8], next(0, 6)),
    }),
  );
  return scene(bodies);
}

/** The pile as Cairn leaves it, so that every engine meets the same poses. */
async function landedPile() {
  const { load } = await import('../engines/cairn.js');
  const pile = SCENES.pile.build();
  const world = await load()(pile);
  for (let i = 0; i < SCENES.pile.steps; i++) world.step();
  const bodies = pile.bodies.map((body, i) => ({ ...body, ...world.state(i) }));
  world.close();
  return { ...pile, bodies, gravity: [0, 0, 0], timeStep: 1e-4 };
}

/** Each ray runs from the first point through the second. */
export const RAY_SCENES = {
  pile: { build: landedPile, ends: (next) => [within(next, 9, 9, 14), within(next, 9, 0, 1)] },
  scattered: {
    build: scatter,
    ends: (next) => [within(next, 60, 31, 32), within(next, 60, 0, 30)],
  },
  mesh: {
    build: () => scene([fixed(gridMesh(512, 0.25, hills), [0, 0, 0])]),
    ends: (next) => [within(next, 60, 18, 25), within(next, 60, 0, 1)],
  },
};

function raysOf(ends, next, count) {
  return Array.from({ length: count }, () => {
    const [origin, through] = ends(next);
    const along = sub(through, origin);
    return [...origin, ...scale(along, 1 / length(along)), REACH];
  }).flat();
}

/** In µs a ray, the best of several passes. `total` adds up the distances of the hits. */
export async function measure({ scene: name, way, steps, quick }, open) {
  const next = random(1);
  const world = await open(await RAY_SCENES[name].build(next));
  for (let i = 0; i < steps; i++) world.step();
  const count = quick ? 5000 : 30_000;
  const cast = world.rayCasters[way](new Float32Array(raysOf(RAY_SCENES[name].ends, next, count)));
  let [value, total] = [Infinity, 0];
  for (let pass = 0; pass < 12; pass++) {
    const start = performance.now();
    total = cast();
    value = Math.min(value, (1000 * (performance.now() - start)) / count);
  }
  return { value, total };
}
