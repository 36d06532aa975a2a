import type { Surface } from 'cairn-physics';
import { BufferAttribute, Matrix4, Vector3, type BufferGeometry } from 'three';

/** m/s, along the axes of a collider's triangles, rounded so that like belts share a batch. */
export function flowOf({ surfaceVelocity }: Surface, offset: Matrix4): Vector3 {
  const toTriangles = new Matrix4().extractRotation(offset).invert();
  const flow = new Vector3().copy(surfaceVelocity).applyMatrix4(toTriangles);
  return flow.multiplyScalar(1000).round().divideScalar(1000);
}

/** Gives every vertex the flow, for the belt's material to read. */
export function addFlow(geometry: BufferGeometry, flow: Vector3): BufferGeometry {
  const { count } = geometry.getAttribute('position');
  const flows = new Float32Array(3 * count).map((_, i) => flow.getComponent(i % 3));
  return geometry.setAttribute('flow', new BufferAttribute(flows, 3));
}
