// Checks of a final state. Each says what is wrong, if anything: a faulty run's time does not count.
import { sunkShare } from './overlap.js';
import { add, length, rotate, sub, toLocal } from './vectors.js';

/** The widest gap, in metres, between the two halves of any joint. */
function widestJointGap({ bodies, joints }, world) {
  const anchorOn = (index, anchor, frame) => {
    const { position, rotation } = world.state(index);
    return add(position, rotate(rotation, frame?.position ?? toLocal(bodies[index], anchor)));
  };
  return joints.reduce(
    (widest, j) =>
      Math.max(
        widest,
        length(sub(anchorOn(j.bodyA, j.anchor, j.frameA), anchorOn(j.bodyB, j.anchor, j.frameB))),
      ),
    0,
  );
}

const count = (built, world, isWrong) =>
  built.bodies.filter(
    (body, i) => body.type === 'dynamic' && isWrong(world.state(i).position, body),
  ).length;
const report = (n, what) => (n > 0 ? `${n} ${what}` : undefined);

export const all =
  (...faults) =>
  (built, world) =>
    faults.map((fault) => fault(built, world)).find(Boolean);
export const standing = (built, world) =>
  report(
    count(built, world, (p, body) => !(length(sub(p, body.position)) < 0.5)),
    'moved',
  );
export const stirred = (built, world) =>
  count(built, world, (p, body) => length(sub(p, body.position)) > 0.1) > 0 ? undefined : 'frozen';
export const joined = (built, world) =>
  widestJointGap(built, world) < 0.25 ? undefined : 'joints parted';

/** No body may be under the ground, and at most one in a hundred more than `depth` above it. */
export const landed = (heightAt, depth) => (built, world) =>
  report(
    count(built, world, ([x, y, z]) => !(y > heightAt(x, z))),
    'sank',
  ) ??
  (count(built, world, ([x, y, z]) => y > heightAt(x, z) + depth) > built.bodies.length / 100
    ? 'aloft'
    : undefined);

/** At most one body in twenty may lie deeper in another than a tenth of their size. */
export const solid = (built, world) =>
  sunkShare(built, world, 0.9) <= 0.05 ? undefined : 'squashed';

export const piled = (depth) =>
  all(
    landed(() => 0, depth),
    solid,
  );

/** A ball launched sliding ends up rolling at 5/7 of its speed, so it must have gone at least that far. */
export const rolled = (seconds) => (built, world) =>
  report(
    count(
      built,
      world,
      ([x], body) => x - body.position[0] < 0.6 * body.velocity[0] * seconds - 0.01,
    ),
    'stalled',
  );

const beyond = (error, bar, what) =>
  error <= bar ? undefined : `${what} ${error.toPrecision(2)} m`;

export const upright = ({ bodies }, world) =>
  beyond(
    length(sub(world.state(bodies.length - 1).position, bodies.at(-1).position)),
    0.25,
    'top moved',
  );

export const taut = (built, world) => beyond(widestJointGap(built, world), 0.02, 'gap of');
