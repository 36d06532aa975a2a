import type { RockShape } from '../format/shapes.js';
import { addScaled, lengthOf, toTriple, type Triple } from '../vectors.js';
import { randomDirection, seededRandom } from './random.js';

const CANDIDATES = 4;

/** Each point is the loneliest of a few random ones, which keeps a rock from coming out flat. */
export function rockPoints({ size, pointCount, seed }: Required<RockShape>): Float32Array {
  const random = seededRandom(seed);
  const directions: Triple[] = [];
  while (directions.length < pointCount) {
    const candidates = Array.from({ length: CANDIDATES }, () => randomDirection(random));
    const gaps = candidates.map((candidate) => gapTo(directions, candidate));
    directions.push(candidates[gaps.indexOf(Math.max(...gaps))]!);
  }
  const extents = toTriple(size);
  return Float32Array.from(directions.flat(), (value, i) => (value * extents[i % 3]!) / 2);
}

function gapTo(others: readonly Triple[], point: Triple): number {
  return others.reduce((gap, other) => Math.min(gap, lengthOf(addScaled(point, other, -1))), 2);
}
