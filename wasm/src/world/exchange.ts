// Moves values between callers and the exchange. Good input passes a quick test that allocates
// nothing; only what fails it goes to the schema, for the message.
import { check } from '../format/check.js';
import { LARGEST, rotation, vector } from '../format/values.js';
import { isList, type Quaternion, type Vector } from '../vectors.js';
import type { QuaternionInput, VectorInput } from '../vectors.js';

function isUsable(component: unknown): component is number {
  return typeof component === 'number' && Math.abs(component) <= LARGEST;
}

export function putVector(
  exchange: Float64Array,
  offset: number,
  input: VectorInput,
  place: string,
): void {
  if (isList(input)) {
    const isGood = isUsable(input[0]) && isUsable(input[1]) && isUsable(input[2]);
    if (!isGood || input.length !== 3) check(vector, input, place);
    for (let i = 0; i < 3; i++) exchange[offset + i] = input[i]!;
  } else {
    if (!(isUsable(input?.x) && isUsable(input.y) && isUsable(input.z)))
      check(vector, input, place);
    exchange[offset] = input.x;
    exchange[offset + 1] = input.y;
    exchange[offset + 2] = input.z;
  }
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
