// Meshes to decompose.

/** A grid of quadrilaterals, with the point at shares u and v of the way across it. */
export function surface(columns, rows, pointAt) {
  const [vertices, indices] = [[], []];
  for (let i = 0; i <= columns; i++) {
    for (let j = 0; j <= rows; j++) {
      // Rounded, so that the two ends of a closed surface meet exactly.
      vertices.push(...pointAt(i / columns, j / rows).map((x) => Math.round(x * 1e6) / 1e6 + 0));
      const [at, beside] = [i * (rows + 1) + j, (i + 1) * (rows + 1) + j];
      if (i < columns && j < rows) indices.push(at, at + 1, beside + 1, at, beside + 1, beside);
    }
  }
  return { type: 'mesh', vertices, indices };
}

const TURN = 2 * Math.PI;
const aboutY = (u, radius, y) => [radius * Math.cos(TURN * u), y, radius * Math.sin(TURN * u)];

/** Turns a line of [radius, height] about the y axis. */
export function lathe(profile, sides) {
  const rows = profile.length - 1;
  return surface(sides, rows, (u, v) => aboutY(u, ...profile[Math.round(v * rows)]));
}

/** About the y axis. */
export function torus(radius, tube, sides = 32, tubeSides = 12) {
  return surface(sides, tubeSides, (u, v) =>
    aboutY(u, radius + tube * Math.cos(TURN * v), tube * Math.sin(TURN * v)),
  );
}

/** 1 m wide and high, standing on y = 0. */
export function cup(wall, sides = 32) {
  const radii = [0, 0.5, 0.5, 0.5 - wall, 0.5 - wall, 0];
  const heights = [0, 0, 1, 1, wall, wall];
  return lathe(
    radii.map((radius, i) => [radius, heights[i]]),
    sides,
  );
}

/** A trefoil, of 50 triangles a segment. */
export function knot(segments) {
  return surface(segments, 25, (u, v) => {
    const radius = 2 + Math.cos(3 * TURN * u) + 0.3 * Math.cos(TURN * v);
    return aboutY(2 * u, radius, Math.sin(3 * TURN * u) + 0.3 * Math.sin(TURN * v));
  });
}

/** A ball covered in lumps and hollows, of 4 rings² triangles. */
export function lumps(rings) {
  return surface(2 * rings, rings, (u, v) => {
    const [x, y, z] = aboutY(u, Math.sin(Math.PI * v), -Math.cos(Math.PI * v));
    const radius = 1 + 0.35 * Math.sin(4 * x) * Math.sin(4 * y + 1) * Math.sin(4 * z + 2);
    return [radius * x, radius * y, radius * z];
  });
}

/** m³, of a closed mesh. */
export function volumeOf({ vertices, indices }) {
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = indices.slice(i, i + 3).map((at) => vertices.slice(3 * at, 3 * at + 3));
    for (let k = 0; k < 3; k++) {
      const [next, last] = [(k + 1) % 3, (k + 2) % 3];
      volume += (a[k] * (b[next] * c[last] - b[last] * c[next])) / 6;
    }
  }
  return Math.abs(volume);
}
