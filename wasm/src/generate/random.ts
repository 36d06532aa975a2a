// Saved scenes depend on every number made here, so none of it may ever change.
import { lengthOf, normalize, type Quadruple, type Triple } from '../vectors.js';

/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

/** Spreads each bit of a 32-bit integer over all the others. */
export function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Mixes a counter that steps by 2³² over the golden ratio. */
export function seededRandom(seed = 0): Random {
  let counter = mix(seed);
  return () => {
    counter = (counter + 0x9e3779b9) >>> 0;
    return mix(counter) / 0x1_0000_0000;
  };
}

/** Points of a cube that fall inside its ball favour no direction, and need no trigonometry. */
export function randomDirection(random: Random): Triple {
  for (;;) {
    const point: Triple = [2 * random() - 1, 2 * random() - 1, 2 * random() - 1];
    const length = lengthOf(point);
    if (length > 0.01 && length <= 1) {
      return [point[0] / length, point[1] / length, point[2] / length];
    }
  }
}

/** Likewise in four dimensions. */
export function randomRotation(random: Random): Quadruple {
  for (;;) {
    const [x, y, z, w] = [2 * random() - 1, 2 * random() - 1, 2 * random() - 1, 2 * random() - 1];
    const squared = x * x + y * y + z * z + w * w;
    if (squared > 0.0001 && squared <= 1) return normalize([x, y, z, w]);
  }
}
