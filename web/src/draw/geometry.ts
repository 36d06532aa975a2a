import type { ResolvedShape } from 'cairn-physics';
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import { toVector } from '../convert.js';
import type { Finish } from './materials.js';
import { createHullGeometry } from './hull.js';

/** Shapes of an equal kind share one geometry, which each scales by `scaleOf`. */
export function kindOf(shape: ResolvedShape, finish: Finish): unknown {
  switch (shape.type) {
    case 'box':
    case 'sphere':
      return finish;
    case 'capsule':
      return `capsule ${(shape.height / shape.radius).toPrecision(3)}`;
    case 'hull':
      return shape.points;
    case 'mesh':
      return shape;
  }
}

export function scaleOf(shape: ResolvedShape): Vector3 {
  if (shape.type === 'box') return toVector(shape.size);
  return new Vector3().setScalar('radius' in shape ? shape.radius : 1);
}

export function createGeometry(shape: ResolvedShape): BufferGeometry {
  switch (shape.type) {
    case 'box':
      return new BoxGeometry();
    case 'sphere':
      return new SphereGeometry(1, 16, 10);
    case 'capsule':
      return new CapsuleGeometry(1, shape.height / shape.radius, 3, 10);
    case 'hull':
      return createHullGeometry(shape.points);
    case 'mesh':
      return createMeshGeometry(shape.vertices, shape.indices);
  }
}

function createMeshGeometry(
  vertices: ArrayLike<number>,
  indices: ArrayLike<number>,
): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(Float32Array.from(vertices), 3));
  geometry.setIndex(new BufferAttribute(Uint32Array.from(indices), 1));
  geometry.computeVertexNormals(); // Shading is flat, but shadows are offset along these.
  return geometry;
}
