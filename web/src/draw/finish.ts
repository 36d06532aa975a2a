import type { Body, Collider } from 'cairn-physics';
import { Vector3 } from 'three';
import { toQuaternion, toVector } from '../convert.js';
import type { Finish } from './materials.js';

const FLOOR_MIN_WIDTH = 20; // m
const WALL_MIN_HEIGHT = 2; // m; the camera sees over anything lower.
const FLATNESS = 3; // A slab is at least this many times as wide as it is thick.
const UPRIGHT = 0.1; // The most that a wall's normal may point up, as a cosine.

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

export function finishOf(body: Body, collider: Collider): Finish {
  switch (collider.shape.type) {
    case 'box':
      return body.type === 'static'
        ? finishOfStaticBox(body, collider, toVector(collider.shape.size))
        : 'box';
    case 'sphere':
      return 'ball';
    case 'capsule':
    case 'cylinder':
    case 'cone':
      return 'smooth';
    case 'hull':
      return 'facets';
    case 'plane':
      return 'floor';
    case 'mesh':
    case 'heightField':
      return 'land';
  }
}

/** A wide, level slab is a floor. A tall, upright one is a wall, and would hide things. */
function finishOfStaticBox(body: Body, collider: Collider, size: Vector3): Finish {
  const rotation = toQuaternion(body.getRotation()).multiply(toQuaternion(collider.rotation));
  const sides = [size.x, size.y, size.z]
    .map((length, axis) => ({
      length,
      rise: Math.abs(AXES[axis].clone().applyQuaternion(rotation).y),
    }))
    .toSorted((a, b) => a.length - b.length);
  const [thin, middle, long] = sides;

  if (middle.length < FLATNESS * thin.length) return 'box';
  if (thin.length === size.y && thin.rise > UPRIGHT && middle.length >= FLOOR_MIN_WIDTH)
    return 'floor';
  const height = middle.length * middle.rise + long.length * long.rise;
  return thin.rise <= UPRIGHT && height >= WALL_MIN_HEIGHT ? 'glass' : 'box';
}
