// Moves values between callers and the exchange. Good input passes a quick test that allocates
// nothing; only what fails it goes to the schema, for the message.
import { check } from '../format/check.js';
import {
  LARGEST,
  LARGEST_COORDINATE,
  load,
  rotation,
  vector,
  type Schema,
} from '../format/values.js';
import { isList, type Quaternion, type Vector } from '../vectors.js';
import type { QuaternionInput, VectorInput } from '../vectors.js';

export interface VectorKind {
  readonly schema: Schema<VectorInput>;
  readonly largest: number;
}

export const MOTION: VectorKind = { schema: vector, largest: LARGEST_COORDINATE };
export const LOAD: VectorKind = { schema: load, largest: LARGEST };

export function putVector(
  exchange: Float64Array,
  offset: number,
  input: VectorInput,
  place: string,
  kind = MOTION,
): void {
  let isGood: boolean;
  if (isList(input)) {
    isGood = input.length === 3;
    for (let i = 0; i < 3 && isGood; i++) isGood = put(exchange, offset + i, input[i], kind);
  } else {
    isGood =
      put(exchange, offset, input?.x, kind) &&
      put(exchange, offset + 1, input.y, kind) &&
      put(exchange, offset + 2, input.z, kind);
  }
  if (!isGood) check(kind.schema, input, place);
}

function put(exchange: Float64Array, at: number, value: unknown, kind: VectorKind): boolean {
  if (typeof value !== 'number') return false;
  exchange[at] = value;
  return Math.abs(value) <= kind.largest;
}

function isUsable(component: unknown): component is number {
  return typeof component === 'number' && Math.abs(component) <= LARGEST;
}

export function putRotation(exchange: Float64Array, input: QuaternionInput, place: string): void {
  const isListed = isList(input);
  const x = isListed ? input[0] : input?.x;
  const y = isListed ? input[1] : input?.y;
  const z = isListed ? input[2] : input?.z;
  const w = isListed ? input[3] : input?.w;
  const isGood = isUsable(x) && isUsable(y) && isUsable(z) && isUsable(w);
  if (!isGood || x * x + y * y + z * z + w * w < 1e-6 || (isListed && input.length !== 4)) {
    check(rotation, input, place);
  }
  exchange[0] = x!;
  exchange[1] = y!;
  exchange[2] = z!;
  exchange[3] = w!;
}

export function takeVector<Target extends Vector>(
  exchange: Float64Array,
  offset: number,
  target = { x: 0, y: 0, z: 0 } as Target,
): Target {
  target.x = exchange[offset]!;
  target.y = exchange[offset + 1]!;
  target.z = exchange[offset + 2]!;
  return target;
}

export function takeRotation<Target extends Quaternion>(
  exchange: Float64Array,
  offset: number,
  target = { x: 0, y: 0, z: 0, w: 1 } as Target,
): Target {
  takeVector(exchange, offset, target).w = exchange[offset + 3]!;
  return target;
}
