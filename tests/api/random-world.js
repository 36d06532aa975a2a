// Seeded worlds of every shape, with what brute force needs to know of them.
import { gridMesh, random, rock } from '../bench/scenes/pieces.js';
import { add, length, piecesOf, scale, unit } from './geometry.js';
import { open, toList, WEIGHTLESS } from './support.js';

export class Dice {
  constructor(seed, center = [0, 0, 0]) {
    this.between = random(seed);
    this.center = center;
  }

  chance = (share) => this.between() < share;
  pick = (items) => items[Math.floor(this.between(0, items.length))];
  vector = (low, high) => [0, 0, 0].map(() => this.between(low, high));
  place = (reach = 4) => add(this.center, this.vector(-reach, reach));
  direction = () => unit(this.vector(-1, 1));
  bits = () => this.pick([1, 2, 3, 6]);

  rotation() {
    if (this.chance(0.2)) return [0, 0, 0, 1];
    const parts = [...this.vector(-1, 1), this.between(-1, 1)];
    return scale(parts, 1 / Math.hypot(length(parts), parts[3]));
  }

  convex() {
    const [radius, radiusTop, height] = this.vector(0.2, 0.8);
    return this.pick([
      { type: 'sphere', radius },
      { type: 'box', size: this.vector(0.2, 2) },
      { type: 'capsule', radius, height },
      { type: 'capsule', radiusBottom: radius, radiusTop, height },
      { type: 'cylinder', radius, height },
      { type: 'cylinder', radiusBottom: radius, radiusTop, height },
      { type: 'cone', radius, height },
      rock(this.between, this.pick([6, 20, 120])),
    ]);
  }

  /** A convex shape or a compound of them, placed and perhaps stretched. */
  solid() {
    const child = () => ({
      shape: this.convex(),
      position: this.vector(-1, 1),
      rotation: this.rotation(),
    });
    const shape = this.chance(0.2)
      ? { type: 'compound', children: [child(), child(), child()] }
      : this.convex();
    const stretch = this.chance(0.2) ? { scale: [this.pick([-1, 1.5]), 0.7, 1.2] } : {};
    return { shape, position: this.place(), rotation: this.rotation(), ...stretch };
  }

  surface(type) {
    const height = () => this.between(-0.5, 0.5);
    const heights = Array.from({ length: 12 }, height);
    const shape =
      type === 'mesh'
        ? gridMesh(3, 1.5, height)
        : { type: 'heightField', size: [5, 4], columns: 4, rows: 3, heights };
    return { shape, position: this.place(), rotation: this.rotation() };
  }
}

/** Every body has been moved since it was made: by hand, or by steps. */
export async function randomWorld(context, dice) {
  const ground = { shape: { type: 'plane' }, position: add(dice.center, [0, -5, 0]) };
  const definitions = [
    { type: 'static', ...ground, rotation: [0.06, 0, 0.08, Math.sqrt(0.99)] },
    { type: 'static', ...dice.surface('mesh') },
    { type: 'kinematic', ...dice.surface('heightField') },
    ...Array.from({ length: 24 }, () => ({
      type: dice.pick(['static', 'kinematic', 'dynamic']),
      ...dice.solid(),
      sensor: dice.chance(0.15),
      enabled: dice.chance(0.95),
    })),
  ].map((definition) => ({ ...definition, group: dice.bits(), mask: dice.bits() }));
  const world = await open(context, { ...WEIGHTLESS, bodies: definitions });
  const bodies = [...world.bodies];
  for (const body of bodies) if (body.type === 'dynamic') body.setVelocity(dice.vector(-9, 9));
  if (dice.chance(0.5)) for (let i = 0; i < 3; i++) world.step();
  for (const body of bodies.slice(1)) {
    if (dice.chance(0.3)) body.setPosition(dice.place());
    if (dice.chance(0.3)) body.setRotation(dice.rotation());
  }
  const things = definitions.map((definition, i) => {
    const body = bodies[i];
    const pose = { position: toList(body.getPosition()), rotation: toList(body.getRotation()) };
    return { ...definition, body, pieces: piecesOf({ ...definition, ...pose }) };
  });
  return { world, things };
}

/** A filter, and the children that it admits, as `{ body, child, pieces }`. */
export function randomFilter(dice, things) {
  const options = {
    group: dice.bits(),
    mask: dice.bits(),
    sensors: true,
    types: dice.pick([['static'], ['kinematic', 'dynamic']]),
    exclude: [dice.pick(things).body, dice.pick(things).body],
    predicate: (body) => body.id % 3 !== 0,
  };
  const filter = Object.fromEntries(Object.entries(options).filter(() => dice.chance(0.2)));
  const { group = -1, mask = -1, sensors, types, exclude, predicate } = filter;
  const admits = (thing) =>
    thing.enabled !== false &&
    (sensors || !thing.sensor) &&
    group & thing.mask &&
    mask & thing.group &&
    (types?.includes(thing.type) ?? true) &&
    !exclude?.includes(thing.body) &&
    (predicate?.(thing.body) ?? true);
  const children = things.filter(admits).flatMap(({ body, pieces }) =>
    [...new Set(pieces.map(({ child }) => child))].map((child) => ({
      body,
      child,
      pieces: pieces.filter((piece) => piece.child === child),
    })),
  );
  return { filter: Object.keys(filter).length > 0 ? filter : undefined, children };
}
