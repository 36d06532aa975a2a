import { Box3, Vector3, type BufferGeometry } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';

const NUDGE = 1e-5; // Of the cloud's size: far less than a pixel, far more than rounding.

/** The convex hull of a flat list of points (m), for drawing only. */
export function createHullGeometry(coordinates: ArrayLike<number>): BufferGeometry {
  const points = Array.from({ length: coordinates.length / 3 }, (_, index) =>
    new Vector3().fromArray(coordinates, 3 * index),
  );

  // The engine takes a flat cloud, even a triangle, as a thin plate, but three.js needs a volume.
  // A small tetrahedron at the centroid gives it one, and lies inside any hull that has its own.
  const size = new Box3().setFromPoints(points).getSize(new Vector3()).length();
  const centroid = points
    .reduce((sum, point) => sum.add(point), new Vector3())
    .divideScalar(points.length);
  for (const corner of [
    [1, 1, 1],
    [1, -1, -1],
    [-1, 1, -1],
    [-1, -1, 1],
  ]) {
    points.push(
      new Vector3()
        .fromArray(corner)
        .multiplyScalar(NUDGE * size)
        .add(centroid),
    );
  }
  return new ConvexGeometry(points);
}
