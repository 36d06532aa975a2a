// The triangles of each shape. Shapes of an equal kind share them, and each fits them to itself.
import type { Collider, ResolvedShape } from 'cairn-physics';
import {
  Box3,
  BoxGeometry,
  Matrix4,
  PlaneGeometry,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';
import type { BufferGeometry } from 'three';
import { toQuaternion, toVector } from '../convert.js';
import { createHullGeometry } from './hull.js';
import { createMeshGeometry, meshOfHeightField } from './mesh.js';
import { createCapsuleGeometry, createCylinderGeometry, radiiOf } from './round.js';

const PLANE_WIDTH = 2000; // m: far enough to be lost in the haze.
const PLANE_CELLS = 8; // Along a side. Larger triangles blur the lines on them.
const UP = new Vector3(0, 1, 0);
const MIRROR = new Matrix4().makeScale(-1, 1, 1);

const numbers = new WeakMap<ResolvedShape, number>();
let nextNumber = 0;

/** Which triangles draw a collider, and where. */
export interface Fit {
  /** Equal for colliders that can share triangles. */
  kind: string;
  /** From the triangles to the body's frame. It never mirrors, which would turn them inside out. */
  offset: Matrix4;
  /** Whether the triangles are those of the shape's mirror image. */
  isMirrored: boolean;
}

export function fitOf({ shape, position, rotation, axes }: Collider): Fit {
  const offset = new Matrix4();
  if (axes) offset.makeBasis(toVector(axes[0]), toVector(axes[1]), toVector(axes[2]));
  if (shape.type === 'plane') {
    const normal = toVector(shape.normal).transformDirection(offset.invert().transpose());
    offset.makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(UP, normal));
  }
  const isFlipped = offset.scale(sizeOf(shape)).determinant() < 0;
  if (isFlipped) offset.multiply(MIRROR);
  offset.premultiply(new Matrix4().makeRotationFromQuaternion(toQuaternion(rotation)));
  offset.setPosition(toVector(position));

  // Every other shape is its own mirror image.
  const isMirrored = isFlipped && ['hull', 'mesh', 'heightField'].includes(shape.type);
  return { kind: `${kindOf(shape)} ${isMirrored}`, offset, isMirrored };
}

function kindOf(shape: ResolvedShape): string {
  if ('height' in shape) {
    const radii = radiiOf(shape);
    const lengths = shape.type === 'capsule' ? [...radii, shape.height] : radii;
    const proportions = lengths.map((length) => (length / Math.max(...radii)).toPrecision(3));
    return `${shape.type} ${proportions.join()}`;
  }
  if (['box', 'sphere', 'plane'].includes(shape.type)) return shape.type;
  if (!numbers.has(shape)) numbers.set(shape, nextNumber++);
  return `${shape.type} ${numbers.get(shape)}`;
}

function sizeOf(shape: ResolvedShape): Vector3 {
  if (shape.type === 'box') return toVector(shape.size);
  if (!('height' in shape)) return new Vector3().setScalar('radius' in shape ? shape.radius : 1);
  const radius = Math.max(...radiiOf(shape));
  return new Vector3(radius, shape.type === 'capsule' ? radius : shape.height, radius);
}

export function createGeometry(shape: ResolvedShape, isMirrored: boolean): BufferGeometry {
  switch (shape.type) {
    case 'box':
      return new BoxGeometry();
    case 'sphere':
      return new SphereGeometry(1, 16, 10);
    case 'capsule':
      return createCapsuleGeometry(shape);
    case 'cylinder':
    case 'cone':
      return createCylinderGeometry(shape);
    case 'plane':
      return createPlaneGeometry();
    case 'hull':
      return createHullGeometry(isMirrored ? mirror(shape.points) : shape.points);
    case 'mesh':
    case 'heightField': {
      const { vertices, indices } = shape.type === 'mesh' ? shape : meshOfHeightField(shape);
      // A mirror reverses each triangle's winding, and reading the list backwards restores it.
      return isMirrored
        ? createMeshGeometry(mirror(vertices), indices.toReversed())
        : createMeshGeometry(vertices, indices);
    }
  }
}

function createPlaneGeometry(): BufferGeometry {
  const geometry = new PlaneGeometry(PLANE_WIDTH, PLANE_WIDTH, PLANE_CELLS, PLANE_CELLS);
  geometry.rotateX(-Math.PI / 2);
  geometry.boundingBox = new Box3().expandByPoint(new Vector3()); // A view frames only its origin.
  return geometry;
}

function mirror(coordinates: Float32Array): Float32Array {
  return coordinates.map((value, i) => (i % 3 === 0 ? -value : value));
}
