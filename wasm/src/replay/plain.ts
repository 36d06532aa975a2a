import { toQuadruple, toTriple, type Quaternion } from '../vectors.js';

/** A copy as JSON would give it back, in which typed arrays and vectors of any class are lists. */
export function toPlain<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value, toList));
}

function toList(_key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float32Array);
  const vector = value as Quaternion | undefined;
  if (typeof vector?.x !== 'number') return value;
  return typeof vector.w === 'number' ? toQuadruple(vector) : toTriple(vector);
}
