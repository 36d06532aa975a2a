// Shapes, bodies and joints, with every property spelt out so that no engine falls back on its own.

/** A seeded generator of numbers in [low, high). */
export function random(seed) {
  let state = (seed * 2654435761 + 1) >>> 0;
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}

export const box = (x, y = x, z = x) => ({ type: 'box', size: [x, y, z] });
export const sphere = (radius) => ({ type: 'sphere', radius });
export const capsule = (radius, height) => ({ type: 'capsule', radius, height });

/** A rock: `count` points on an ellipsoid about one metre across. */
export function rock(next, count) {
  const radii = [next(0.4, 0.6), next(0.35, 0.5), next(0.4, 0.6)];
  const points = [];
  for (let i = 0; i < count; i++) {
    const y = 1 - (2 * (i + 0.5)) / count;
    const angle = i * 2.399963 + next(-0.3, 0.3);
    const ring = Math.sqrt(1 - y * y);
    points.push(radii[0] * ring * Math.cos(angle), radii[1] * y, radii[2] * ring * Math.sin(angle));
  }
  return { type: 'hull', points };
}

/** A square grid of triangles centred on the origin, wound counter-clockwise seen from above. */
export function gridMesh(cells, cellSize, heightAt) {
  const vertices = [];
  const indices = [];
  for (let i = 0; i <= cells; i++) {
    for (let j = 0; j <= cells; j++) {
      const x = (i - cells / 2) * cellSize;
      const z = (j - cells / 2) * cellSize;
      vertices.push(x, heightAt(x, z), z);
      const a = i * (cells + 1) + j;
      const b = a + cells + 1;
      if (i < cells && j < cells) indices.push(a, a + 1, b, b, a + 1, b + 1);
    }
  }
  return { type: 'mesh', vertices, indices };
}

const PLACED = { rotation: [0, 0, 0, 1], friction: 0.5, restitution: 0 };

export const fixed = (shape, position, more) => ({
  type: 'static',
  shape,
  position,
  ...PLACED,
  ...more,
});

export const moving = (shape, position, more) => ({
  type: 'dynamic',
  shape,
  position,
  ...PLACED,
  mass: 1,
  velocity: [0, 0, 0],
  angularVelocity: [0, 0, 0],
  ...more,
});

/** A floor whose top is y = 0. */
export const floor = (width = 200, more = {}) => fixed(box(width, 2, width), [0, -1, 0], more);

export const ballJoint = (bodyA, bodyB, anchor) => ({
  type: 'ball',
  bodyA,
  bodyB,
  anchor,
  collideConnected: true,
});

export const scene = (bodies, more) => ({
  version: 1,
  gravity: [0, -9.81, 0],
  timeStep: 1 / 60,
  sleep: false,
  bodies,
  joints: [],
  ...more,
});
