// Times adding things to a live world, a call for each.
import { heap, hills, PRIMITIVES } from '../scenes/layouts.js';
import { fixed, gridMesh, scene } from '../scenes/pieces.js';

const LOADS = {
  bodies: (count) => heap(count, 4, PRIMITIVES).bodies.filter(({ type }) => type === 'dynamic'),
  triangles: (count) => {
    const { vertices, indices } = gridMesh(Math.round(Math.sqrt(count / 2)), 1, hills);
    const mesh = {
      type: 'mesh',
      vertices: new Float32Array(vertices),
      indices: new Uint32Array(indices),
    };
    return [fixed(mesh, [0, 0, 0])];
  },
};

/** In ms. The first step is included, since an engine may leave work until then. */
async function timeLoad(open, bodies) {
  const world = await open(scene([]));
  const start = performance.now();
  for (const body of bodies) world.add(body);
  const adding = performance.now() - start;
  world.step();
  return { value: performance.now() - start, adding };
}

export async function measure({ load, count }, open) {
  await timeLoad(open, LOADS[load](count / 10)); // Warms the compiler up.
  return timeLoad(open, LOADS[load](count));
}
