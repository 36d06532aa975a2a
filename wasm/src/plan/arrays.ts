// Checks and copies the long arrays of hulls, meshes and height fields, in plain loops.
import { check } from '../format/check.js';
import { between, LONGEST_LENGTH, type Numbers } from '../format/values.js';
import { CairnError, show } from '../errors.js';
import { checkCount } from '../limits.js';

const coordinate = between(-LONGEST_LENGTH, LONGEST_LENGTH, 'a coordinate from -1e6 to 1e6 m');

export function copyPoints(source: Numbers, place: string): Float32Array {
  if (source.length % 3 !== 0 || source.length < 9) {
    throw new CairnError(
      source.length % 3 === 0 ? 'degenerate-shape' : 'bad-value',
      `${place} has ${source.length} items. Give a flat list of x, y, z for three points or more.`,
    );
  }
  checkCount('points', source.length / 3, place);
  return copyCoordinates(source, place);
}

export function copyCoordinates(source: Numbers, place: string): Float32Array {
  const coordinates = new Float32Array(source.length);
  for (let i = 0; i < coordinates.length; i++) {
    const value = source[i];
    if (typeof value !== 'number' || !(Math.abs(value) <= LONGEST_LENGTH)) {
      check(coordinate, value, `${place}[${i}]`);
    }
    coordinates[i] = value + 0; // Turns -0 into 0, as JSON does.
  }
  return coordinates;
}

export function copyIndices(source: Numbers, vertexCount: number, place: string): Uint32Array {
  if (source.length % 3 !== 0 || source.length === 0) {
    throw new CairnError(
      source.length === 0 ? 'degenerate-shape' : 'bad-value',
      `${place} has ${source.length} items. Give a flat list of three for each triangle.`,
    );
  }
  const indices = new Uint32Array(source.length);
  for (let i = 0; i < indices.length; i++) {
    const value = source[i]!;
    if (!Number.isInteger(value) || value < 0 || value >= vertexCount) {
      throw new CairnError(
        'bad-index',
        `${place}[${i}] is ${show(value)}, but the mesh has ${vertexCount} vertices. ` +
          `Give a whole number from 0 to ${vertexCount - 1}.`,
      );
    }
    indices[i] = value;
  }
  return indices;
}

/** Equal for equal arrays, and seldom for others. */
export function digest(values: Float32Array | Uint32Array): number {
  const words = new Int32Array(values.buffer, values.byteOffset, values.length);
  let hash = words.length;
  for (let i = 0; i < words.length; i++) {
    hash = Math.imul(hash ^ words[i]!, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

export function areEqual(a: Numbers, b: Numbers): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
