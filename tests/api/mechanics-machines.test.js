// Random machines of every passive joint fall, bounce and swing. None may gain energy or come apart.
import { test } from 'node:test';
import { gapOf } from './joint-gap.js';
import { add, assertBelow, fixed, length, listOf, peak, positionOf } from './mechanics.js';
import { random, randomRotation, randomVector, scale, start, velocityOf } from './mechanics.js';
import { box, G, sphere } from './support.js';

function randomJoint(next, pick, [from, to], { size, isFlat }) {
  const anchor = scale(add(from, to), 0.5);
  const axis = isFlat ? [0, 0, 1] : randomVector(next);
  const limits = (most) => [next(-most, 0), next(0, most)];
  const friction = pick([0, 0, size ** 3]);
  const spring = { frequency: pick([2, 10, 300]), dampingRatio: 0.1 };
  const ends = { anchorA: from, anchorB: scale(add(anchor, to), 0.5) };
  return pick([
    { type: 'fixed', anchor },
    { type: 'ball', anchor },
    { type: 'ball', anchor, axis, friction, swingLimit: next(0, 1.5), twistLimits: limits(1) },
    { type: 'hinge', anchor, axis, friction, limits: limits(2) },
    { type: 'hinge', anchor, axis, motor: spring },
    { type: 'slider', axis: isFlat ? [1, next(), 0] : axis, friction, limits: limits(0.3 * size) },
    { type: pick(['distance', 'rope']), ...ends },
    { type: 'spring', ...ends, ...spring },
  ]);
}

function randomMachine(seed, kind) {
  const { size, isFlat, restitution } = kind;
  const next = random(seed);
  const pick = (choices) => choices[Math.floor(next(0, choices.length))];
  const bodies = [fixed({ type: 'plane' }, [0, -3 * size, 0], { restitution })];
  const joints = [];
  const ratio = pick([1, 10, 100]);
  for (let i = 1, count = pick([2, 5, 20]); i <= count; i++) {
    const parent = i === 1 ? 0 : pick([i - 1, i - 1, Math.floor(next(1, i))]);
    const from = parent === 0 ? [0, 0, 0] : bodies[parent].position;
    const [x, y, z] = add(from, randomVector(next, 0.6 * size));
    const position = [x, Math.max(y, -2 * size), isFlat ? 0 : z];
    bodies.push({
      shape: pick([box(0.4 * size, 0.1 * size, 0.2 * size), sphere(0.12 * size)]),
      position,
      mass: size ** 3 * ratio ** next(0, 1),
      group: 2,
      mask: 1,
      ...(isFlat ? { lockPosition: 'z', lockRotation: 'xy' } : { rotation: randomRotation(next) }),
    });
    if (parent === 0 && seed % 2) continue;
    const joint = randomJoint(next, pick, [from, position], kind);
    joints.push({ ...joint, bodyA: parent || undefined, bodyB: i });
  }
  return { bodies, joints };
}

/** m, the height that its centre of mass would reach if it spent all its speed. */
function head(bodies) {
  const heads = bodies.map((body) => positionOf(body)[1] + length(velocityOf(body)) ** 2 / (2 * G));
  const masses = bodies.map((body) => body.getMass());
  return heads.reduce((sum, h, i) => sum + h * masses[i], 0) / masses.reduce((a, b) => a + b);
}

const KINDS = {
  'of ordinary size': { size: 1, restitution: 0 },
  'a few centimetres long': { size: 0.05, restitution: 0 },
  'that bounce': { size: 1, restitution: 0.6 },
  'locked to a plane': { size: 2, restitution: 0, isFlat: true },
};

for (const [name, kind] of Object.entries(KINDS)) {
  test(`machines ${name} gain no energy, and end in one piece`, async (t) => {
    for (const seed of listOf(16, (i) => i + 1)) {
      const { bodies, joints } = randomMachine(seed, kind);
      const world = await start(t, bodies, { joints });
      const parts = world.bodies.slice(1);
      const first = head(parts);
      assertBelow(
        peak(world, 3, () => head(parts) - first),
        0.02 * kind.size,
        `Seed ${seed}'s gain`,
      );
      for (const joint of world.joints.filter(({ type }) => /fixed|ball|hinge/.test(type))) {
        assertBelow(gapOf(joint), 0.005 * kind.size, `The gap of seed ${seed}'s ${joint.type}`);
      }
    }
  });
}
