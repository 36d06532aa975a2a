// Each takes rays as seven numbers apiece, and gives a function that casts them all for the nearest
// hit with its normal, and adds up the distances.
import { HIT_STRIDE, RAY_STRIDE } from 'cairn-physics';

/** Fills the same two vectors for each ray, as a game would. */
function oneByOne(rays, origin, direction, distanceWithin) {
  return () => {
    let total = 0;
    for (let at = 0; at < rays.length; at += RAY_STRIDE) {
      origin.x = rays[at];
      origin.y = rays[at + 1];
      origin.z = rays[at + 2];
      direction.x = rays[at + 3];
      direction.y = rays[at + 4];
      direction.z = rays[at + 5];
      total += distanceWithin(rays[at + 6]) ?? 0;
    }
    return total;
  };
}

const vector = () => ({ x: 0, y: 0, z: 0 });

export const cairnCasters = (world) => ({
  single(rays) {
    const [origin, direction] = [vector(), vector()];
    const cast = (maxDistance) => world.raycast({ origin, direction, maxDistance })?.distance;
    return oneByOne(rays, origin, direction, cast);
  },
  batch(rays) {
    const hits = new Float32Array((rays.length / RAY_STRIDE) * HIT_STRIDE);
    return () => {
      world.raycastBatch(rays, hits);
      let total = 0;
      for (let at = 2; at < hits.length; at += HIT_STRIDE) total += hits[at];
      return total;
    };
  },
});

export function rapierCasters(R, world) {
  const ray = new R.Ray(vector(), vector());
  const using = (method) => (rays) =>
    oneByOne(rays, ray.origin, ray.dir, (reach) => world[method](ray, reach, true)?.timeOfImpact);
  return { single: using('castRayAndGetNormal'), bare: using('castRay') };
}
