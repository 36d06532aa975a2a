// What the tests of characters and vehicles share.
import { fixed, listOf, positionOf, radians, rotate, turn } from './mechanics.js';
import { box } from './support.js';

export const UP = [0, 1, 0];

/** Steps for so long at the world's own time step. */
export function play(world, seconds, afterStep) {
  for (let i = 1; i <= Math.round(seconds / world.timeStep); i++) {
    world.step();
    afterStep?.(i * world.timeStep);
  }
}

/** A character of a scene whose feet are at this point. */
export function standing([x, y, z], { height = 1.8, ...more } = {}) {
  return { position: [x, y + height / 2, z], height, ...more };
}

export const feetOf = ({ body }, height = 1.8) => positionOf(body)[1] - height / 2;

/** A block whose near face is at x = `from`. */
export const ledge = (from, height, more) =>
  fixed(box(40, height, 40), [from + 20, height / 2, 0], more);

export const stairs = (count, rise, tread) =>
  listOf(count, (i) => ledge(1 + i * tread, (i + 1) * rise));

/** A slab whose top passes through the origin, and rises toward +x. */
export function ramp(degrees, more) {
  const rotation = turn([0, 0, 1], radians(degrees));
  return fixed(box(200, 2, 200), rotate(rotation, [0, -1, 0]), { rotation, ...more });
}

/** A mesh through these [x, y] points, from z = -10 to 10. */
export function profile(points) {
  const vertices = points.flatMap(([x, y]) => [x, y, -10, x, y, 10]);
  const indices = listOf(points.length - 1, (i) => [0, 1, 2, 2, 1, 3].map((k) => 2 * i + k)).flat();
  return fixed({ type: 'mesh', vertices, indices }, [0, 0, 0]);
}

/** Turns bodies about the y axis. Each may only be turned about z so far. */
export function headed(bodies, heading) {
  const [, s, , c] = turn(UP, heading);
  return bodies.map(({ position, rotation: [, , z, w] = [0, 0, 0, 1], ...body }) => ({
    ...body,
    position: rotate([0, s, 0, c], position),
    rotation: [s * z, s * w, c * z, c * w],
  }));
}

export const WHEELBASE = 2.6;
export const TRACK = 1.6;

/** A car of 1,200 kg at `size` 1, which faces its own +z, and stands on its own y = 0. */
export function addCar(world, { size = 1, rotation = [0, 0, 0, 1], chassis, wheel, ...more } = {}) {
  const body = world.addBody({
    shape: box(1.8 * size, 0.6 * size, 4 * size),
    mass: 1200 * size ** 3,
    position: rotate(rotation, [0, 0.65 * size, 0]),
    rotation,
    ...chassis,
  });
  const wheels = [1, -1].flatMap((z) =>
    [1, -1].map((x) => ({
      position: [((x * TRACK) / 2) * size, -0.3 * size, ((z * WHEELBASE) / 2) * size],
      radius: 0.35 * size,
      ...wheel,
    })),
  );
  return world.addVehicle({ body, wheels, ...more });
}
