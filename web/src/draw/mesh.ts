import type { ResolvedShape } from 'cairn-physics';
import { BufferAttribute, BufferGeometry } from 'three';

type HeightField = Extract<ResolvedShape, { type: 'heightField' }>;

export function createMeshGeometry(vertices: Float32Array, indices: Uint32Array): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(vertices.slice(), 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  geometry.computeVertexNormals(); // Shading is flat, but shadows are offset along these.
  return geometry;
}

/** The very triangles that collide. */
export function meshOfHeightField({ heights, columns, rows, size }: HeightField) {
  const vertices = new Float32Array(3 * heights.length);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  let next = 0;
  heights.forEach((height, near) => {
    const [column, row] = [near % columns, Math.floor(near / columns)];
    const [x, z] = [column / (columns - 1) - 0.5, row / (rows - 1) - 0.5];
    vertices.set([x * size[0], height, z * size[1]], 3 * near);
    if (column === columns - 1 || row === rows - 1) return;
    const far = near + columns;
    indices.set([near, far, near + 1, near + 1, far, far + 1], 6 * next++);
  });
  return { vertices, indices };
}
