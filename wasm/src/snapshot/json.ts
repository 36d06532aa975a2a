// JSON that loses no number, and keeps long typed arrays beside its text.
import type { Quaternion } from '../vectors.js';

const TYPES = [Float64Array, Float32Array, Uint32Array];

/** The text comes first. */
export function toSections(whole: unknown): Uint8Array[] {
  const arrays: Uint8Array[] = [];
  const text = JSON.stringify(whole, (_, value: unknown) => {
    if (Object.is(value, -0)) return { $number: '-0' };
    if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
    if (ArrayBuffer.isView(value)) {
      const type = TYPES.findIndex((Type) => value instanceof Type);
      const array = type < 0 ? Float64Array.from(value as Uint8Array) : value;
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      return { $array: arrays.push(bytes), type: Math.max(type, 0) };
    }
    if (typeof value !== 'object' || value === null || !('x' in value)) return value;
    const { x, y, z, w } = value as Quaternion; // They may be getters.
    return { x, y, z, w };
  });
  return [new TextEncoder().encode(text), ...arrays];
}

export function fromSections(sections: readonly Uint8Array[]): unknown {
  return JSON.parse(new TextDecoder().decode(sections[0]), (_, value) => {
    if (value?.$number) return Number(value.$number);
    if (value?.$array) return new TYPES[value.type]!(sections[value.$array]!.slice().buffer);
    return Array.isArray(value) ? Object.freeze(value) : value;
  });
}
