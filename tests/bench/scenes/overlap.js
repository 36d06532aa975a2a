// Finds bodies that have sunk into each other, with no help from the engine under test.
import { add, conjugate, dot, length, rotate, scale, sub } from './vectors.js';

const toward = (direction, radius) => scale(direction, radius / length(direction));

/** The point of each kind of shape that lies farthest along a direction. */
const farthest = {
  box: ({ size }, d) => size.map((s, i) => (d[i] < 0 ? -s : s) / 2),
  sphere: ({ radius }, d) => toward(d, radius),
  capsule: ({ radius, height }, d) =>
    add([0, (d[1] < 0 ? -height : height) / 2, 0], toward(d, radius)),
  hull: ({ points }, d) => {
    let best = points.slice(0, 3);
    for (let i = 3; i < points.length; i += 3)
      if (dot(points.slice(i, i + 3), d) > dot(best, d)) best = points.slice(i, i + 3);
    return best;
  },
};

/** Gilbert's walk toward the origin in the Minkowski difference: it stops at the first separating direction. */
function overlap(a, b, shrink) {
  const support = ({ shape, position, rotation }, d) =>
    add(
      position,
      rotate(rotation, scale(farthest[shape.type](shape, rotate(conjugate(rotation), d)), shrink)),
    );
  let nearest = sub(a.position, b.position);
  for (let i = 0; i < 2000 && length(nearest) > 1e-4; i++) {
    const next = sub(support(a, scale(nearest, -1)), support(b, nearest));
    if (dot(next, nearest) > 0) return false;
    const edge = sub(next, nearest);
    nearest = add(nearest, scale(edge, Math.min(1, -dot(nearest, edge) / dot(edge, edge))));
  }
  return true;
}

/** The share of dynamic bodies, each under 1.5 m across, that still overlap another after all are scaled by `shrink`. */
export function sunkShare({ bodies }, world, shrink) {
  const placed = bodies.flatMap(({ type, shape }, i) =>
    type === 'dynamic' ? [{ shape, ...world.state(i) }] : [],
  );
  placed.sort((a, b) => a.position[0] - b.position[0]);
  const sunk = new Set();
  placed.forEach((a, i) => {
    for (let j = i + 1; j < placed.length && placed[j].position[0] < a.position[0] + 1.5; j++) {
      if (Math.abs(a.position[2] - placed[j].position[2]) > 1.5) continue;
      if (length(sub(a.position, placed[j].position)) < 1.5 && overlap(a, placed[j], shrink))
        sunk.add(a).add(placed[j]);
    }
  });
  return sunk.size / placed.length;
}
