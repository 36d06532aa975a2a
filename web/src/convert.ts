import type { Quaternion as Rotation, VectorInput } from 'cairn-physics';
import { Quaternion, Vector3 } from 'three';

export function toVector(input: VectorInput): Vector3 {
  return 'x' in input ? new Vector3().copy(input) : new Vector3().fromArray(input);
}

export function toQuaternion({ x, y, z, w }: Rotation): Quaternion {
  return new Quaternion(x, y, z, w);
}
