// Times decomposeMeshSync with its defaults.
import { decomposeMeshSync, loadCairn } from 'cairn-physics';
import { cup, knot, lathe, lumps, torus } from '../../api/models.js';

const MODELS = {
  box: () => lathe([[0, 0], [1, 0], [1, 1], [0, 1]], 4), // prettier-ignore
  cup: () => cup(0.05),
  torus: () => torus(1, 0.3, 100, 100),
  knot: () => knot(400),
  lumps: () => lumps(71),
  'large lumps': () => lumps(500),
};

export async function measure({ model }) {
  await loadCairn();
  decomposeMeshSync(lumps(8)); // Warms the compiler up.
  const mesh = MODELS[model]();
  const start = performance.now();
  const { children } = decomposeMeshSync(mesh);
  return {
    value: performance.now() - start,
    triangles: mesh.indices.length / 3,
    hulls: children.length,
    vertices: children.reduce((sum, { shape }) => sum + shape.points.length / 3, 0),
  };
}
