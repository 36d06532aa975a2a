import type { RockShape } from '../format/simple-shapes.js';
import { addScaled, lengthOf, toTriple, ZERO, type Triple } from '../vectors.js';
import { randomDirection, seededRandom, type Random } from './random.js';

const CANDIDATES = 4;

export function rockPoints({ size, pointCount, seed }: Required<RockShape>): Float32Array {
  const random = seededRandom(seed);
  const [width, height, depth] = toTriple(size);
  const directions: Triple[] = [];
  const points = new Float32Array(3 * pointCount);
  for (let i = 0; i < pointCount; i++) {
    const direction = nextDirection(directions, random);
    directions.push(direction);
    points[3 * i] = (direction[0] * width) / 2;
    points[3 * i + 1] = (direction[1] * height) / 2;
    points[3 * i + 2] = (direction[2] * depth) / 2;
  }
  return points;
}

/** The loneliest of a few random directions, which keeps a rock from coming out flat. */
function nextDirection(taken: readonly Triple[], random: Random): Triple {
  let best = ZERO;
  let bestGap = -1;
  for (let i = 0; i < CANDIDATES; i++) {
    const candidate = randomDirection(random);
    let gap = 2;
    for (const other of taken) gap = Math.min(gap, lengthOf(addScaled(candidate, other, -1)));
    if (gap > bestGap) [best, bestGap] = [candidate, gap];
  }
  return best;
}
