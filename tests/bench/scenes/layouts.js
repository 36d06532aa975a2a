// Arrangements of bodies.
import {
  ballJoint,
  box,
  capsule,
  fixed,
  floor,
  moving,
  random,
  rock,
  scene,
  sphere,
} from './pieces.js';
import { axisAngle } from './vectors.js';

export const grid = (side, make) =>
  Array.from({ length: side ** 2 }, (_, i) => make(i % side, Math.floor(i / side))).flat();

export function pyramid(base, x = 0, z = 0) {
  const cubes = [];
  const cube = box(1);
  for (let row = 0; row < base; row++) {
    for (let i = 0; i < base - row; i++)
      cubes.push(moving(cube, [x + i + (row - base) / 2, row + 0.5, z], { mass: 10 }));
  }
  return cubes;
}

/** `count` bodies in layers of side × side, each turned at random, cycling through `shapes`. */
export function rain(count, side, shapes, { spacing = 1.5, height = 2, seed = 1 } = {}) {
  const next = random(seed);
  const across = (i) => (i - (side - 1) / 2) * spacing + next(-0.1, 0.1);
  return Array.from({ length: count }, (_, i) =>
    moving(
      shapes[i % shapes.length],
      [
        across(i % side),
        height + 1.5 * Math.floor(i / side ** 2),
        across(Math.floor(i / side) % side),
      ],
      {
        rotation: axisAngle([next(-1, 1), next(-1, 1), next(0.1, 1)], next(0, 6)),
      },
    ),
  );
}

export function bin(width) {
  const at = width / 2 + 1;
  const wall = (size, x, z) => fixed(box(...size), [x, 25, z]);
  const [alongZ, alongX] = [
    [2, 50, width + 4],
    [width + 4, 50, 2],
  ];
  return [
    floor(),
    wall(alongZ, -at, 0),
    wall(alongZ, at, 0),
    wall(alongX, 0, -at),
    wall(alongX, 0, at),
  ];
}

export function rocks(count, points, seed = 1) {
  const next = random(seed);
  return Array.from({ length: count }, () => rock(next, points));
}

export const PRIMITIVES = [box(0.8), sphere(0.45), capsule(0.25, 0.6)];
export const hills = (x, z) => Math.sin(0.3 * x) * Math.cos(0.25 * z) + 0.002 * (x * x + z * z);

/** A net of spheres, pinned along two opposite edges, that starts as an arc and swings toward a catenary. */
export function net(side) {
  const [bodies, joints, knot] = [[], [], sphere(0.2)];
  const radius = (side - 1) / 2;
  const at = (i, j) => [radius * Math.sin(i / radius - 1), -radius * Math.cos(i / radius - 1), j];
  for (let i = 0; i < side; i++) {
    for (let j = 0; j < side; j++) {
      const index = bodies.push((i === 0 || i === side - 1 ? fixed : moving)(knot, at(i, j))) - 1;
      if (i > 0) joints.push(ballJoint(index - side, index, at(i - 0.5, j)));
      if (j > 0 && i > 0 && i < side - 1) joints.push(ballJoint(index - 1, index, at(i, j - 0.5)));
    }
  }
  return scene(bodies, { joints });
}

/** Chains of ten capsules, dropped criss-cross into a bin. */
export function chains(count) {
  const [bodies, joints, link] = [bin(14), [], capsule(0.2, 0.4)];
  for (let c = 0; c < count; c++) {
    const layer = Math.floor(c / 15);
    const place = (along) => {
      const [u, v] = [along - 4.5, 0.8 * (c % 15) - 5.6];
      return layer % 2 ? [v, 1 + layer, u] : [u, 1 + layer, v];
    };
    for (let i = 0; i < 10; i++) {
      const index =
        bodies.push(
          moving(link, place(i), {
            rotation: axisAngle(layer % 2 ? [1, 0, 0] : [0, 0, 1], Math.PI / 2),
          }),
        ) - 1;
      if (i > 0) joints.push(ballJoint(index - 1, index, place(i - 0.5)));
    }
  }
  return scene(bodies, { joints });
}

/** A column of cubes, each up to 1 cm off centre. */
export function stack(height) {
  const [next, cube] = [random(1), box(1)];
  const place = (i) => [next(-0.01, 0.01), i + 0.5, next(-0.01, 0.01)];
  return scene([
    floor(),
    ...Array.from({ length: height }, (_, i) => moving(cube, place(i), { mass: 10 })),
  ]);
}

/** A level chain of 20 links of 1 kg, but for the last. */
export function loadedChain(load) {
  const [bodies, joints, link] = [[fixed(sphere(0.02), [-0.25, 0, 0])], [], box(0.3, 0.15, 0.15)];
  for (let i = 0; i < 20; i++) {
    bodies.push(moving(link, [0.5 * i + 0.25, 0, 0], { mass: i === 19 ? load : 1 }));
    joints.push(ballJoint(i, i + 1, [0.5 * i, 0, 0]));
  }
  return scene(bodies, { joints });
}

/** A hundred rolling balls, beside `side` × `side` cubes that soon fall asleep. */
export function sleepers(side, floorWidth) {
  const [cube, ball] = [box(1), sphere(0.5)];
  const resting = grid(side, (i, j) => moving(cube, [2 * i + 1 - side, 0.5, 2 * j + 5]));
  const rolling = grid(10, (i, j) =>
    moving(ball, [3 * i, 0.5, -3 * j - 5], { velocity: [5, 0, 0] }),
  );
  return scene([floor(floorWidth), ...resting, ...rolling], { sleep: true });
}

/** Bodies dropped into a bin as wide as it takes for them to make about `layers` layers. */
export function heap(count, layers, shapes) {
  const side = Math.round(Math.sqrt(count / layers));
  return scene([...bin(1.5 * side + 1), ...rain(count, side, shapes)]);
}
