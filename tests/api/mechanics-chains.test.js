// Pendulums keep their period and energy, and chains their length.
import { test } from 'node:test';
import {
  add,
  assertBelow,
  between,
  fixed,
  listOf,
  moving,
  peak,
  positionOf,
  radians,
  rotate,
  rotationOf,
  scale,
  simulate,
  start,
  totals,
} from './mechanics.js';
import { assertNear, box, G, sphere, STEP } from './support.js';

const ballJoint = (bodyA, bodyB, anchor) => ({ type: 'ball', bodyA, bodyB, anchor });

// T = 2π √(I / m g l) / M(1, cos ½θ), where M is the arithmetic-geometric mean.
function exactPeriod(unitInertia, arm, angle) {
  let [a, b] = [1, Math.cos(angle / 2)];
  for (let i = 0; i < 8; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return (2 * Math.PI * Math.sqrt(unitInertia / (G * arm))) / a;
}

for (const [arm, degrees, mass] of [
  [10, 5, 1],
  [10, 85, 1],
  [3, 45, 500],
  [2, 140, 1],
  [1, 60, 0.1],
  [0.25, 30, 0.02],
  [0.25, 85, 0.02],
]) {
  test(`a pendulum of ${arm} m from ${degrees}° keeps its period and energy`, async (t) => {
    const [angle, radius] = [radians(degrees), arm / 20];
    const bob = moving(sphere(radius), scale([Math.sin(angle), -Math.cos(angle), 0], arm), {
      mass,
    });
    const joints = [ballJoint(0, 1, [0, 0, 0])];
    const world = await start(t, [fixed(sphere(radius), [0, 0, 0]), bob], { joints });
    const period = exactPeriod(arm ** 2 + 0.4 * radius ** 2, arm, angle);
    const [{ energy }, crossings] = [totals(world), []];
    let last = bob.position[0];
    simulate(world, 5.5 * period, (time) => {
      const [x] = positionOf(world.bodies[1]);
      if (last > 0 && x <= 0) crossings.push(time - (STEP * x) / (x - last));
      last = x;
    });
    assertNear((crossings[5] - crossings[0]) / 5 / period, 1, 0.003);
    assertNear((totals(world).energy - energy) / (mass * G * arm * (1 - Math.cos(angle))), 0, 0.02);
  });
}

for (const [count, link, ratio, share] of [
  [20, 0.5, 1, 0.01],
  [60, 0.25, 1, 0.01],
  [20, 0.5, 1000, 0.04],
  [5, 1, 1000, 0.04],
  [10, 0.1, 1000, 0.04],
  [40, 0.3, 1000, 0.04],
]) {
  test(`${count} links of ${link} m, the last ${ratio} times as heavy, swing joined`, async (t) => {
    const shape = scale([0.6, 0.3, 0.3], link);
    const links = listOf(count, (i) =>
      moving(box(...shape), [(i + 0.5) * link, 0, 0], { mass: i === count - 1 ? ratio : 1 }),
    );
    const joints = listOf(count, (i) => ballJoint(i, i + 1, [i * link, 0, 0]));
    const world = await start(t, [fixed(sphere(link / 25), [-link / 2, 0, 0]), ...links], {
      joints,
    });
    const end = (body, side) =>
      add(positionOf(body), rotate(rotationOf(body), [side * link, 0, 0]));
    const gap = ({ bodyA, bodyB }) => between(end(bodyA, 0.5), end(bodyB, -0.5));
    assertBelow(
      peak(world, 8, () => Math.max(...world.joints.map(gap))),
      share * link,
      'gap',
    );
    assertBelow(totals(world).energy, 0.01 * (count + ratio) * G * count * link, 'energy gained');
  });
}
