import type { HillsShape } from '../format/simple-shapes.js';
import { toTriple } from '../vectors.js';
import { mix } from './random.js';

/** From -0.5 to 0.5: random heights at whole coordinates, blended smoothly between them. */
function noise(seed: number, x: number, z: number): number {
  const [i, j] = [Math.floor(x), Math.floor(z)];
  const corner = (di: number, dj: number) => mix(mix(mix(seed) + i + di) + j + dj) / 0x1_0000_0000;
  const near = blend(corner(0, 0), corner(1, 0), x - i);
  const far = blend(corner(0, 1), corner(1, 1), x - i);
  return blend(near, far, z - j) - 0.5;
}

function blend(from: number, to: number, share: number): number {
  return from + (to - from) * share * share * (3 - 2 * share);
}

/** Broad hills with smaller ones on them. */
export function hillsVertices({
  size,
  cells,
  hillWidth,
  seed,
}: Required<HillsShape>): Float32Array {
  const [width, height, depth] = toTriple(size);
  const vertices = new Float32Array(3 * (cells + 1) * (cells + 1));
  let next = 0;
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const x = (column / cells - 0.5) * width;
      const z = (row / cells - 0.5) * depth;
      const broad = noise(seed, x / hillWidth, z / hillWidth);
      const fine = noise(~seed, (2.3 * x) / hillWidth, (2.3 * z) / hillWidth);
      vertices[next++] = x;
      vertices[next++] = height * (0.8 * broad + 0.2 * fine);
      vertices[next++] = z;
    }
  }
  return vertices;
}

/** Wound counter-clockwise seen from above. */
export function hillsIndices(cells: number): Uint32Array {
  const indices = new Uint32Array(6 * cells * cells);
  for (let cell = 0; cell < cells * cells; cell++) {
    const near = cell + Math.floor(cell / cells);
    const far = near + cells + 1;
    indices.set([near, far, near + 1, near + 1, far, far + 1], 6 * cell);
  }
  return indices;
}
