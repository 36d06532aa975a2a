// Turns a generator into the bodies and joints that it stands for.
import type { BodyDefinition } from '../format/bodies.js';
import type { SceneGenerator } from '../format/generators.js';
import type { SceneJoint } from '../format/joints.js';
import { addScaled, isList, multiply, normalize, rotate } from '../vectors.js';
import { NO_ROTATION, toQuadruple, toTriple } from '../vectors.js';
import { arrangeGrid, arrangePyramid, arrangeScatter, countPyramid } from './arrangements.js';
import type { Placement } from './arrangements.js';
import { arrangeChain, bridgeToChain, chainJoints, ropeToChain } from './chain.js';
import { countRagdolls, RAGDOLL, ragdollBodies, ragdollJoints } from './ragdoll.js';

/** One that repeats its `body`. */
type Repeater = Exclude<SceneGenerator, { type: 'rope' | 'bridge' | 'ragdoll' }>;

function toRepeater(
  generator: Exclude<SceneGenerator, { type: 'ragdoll' }>,
  place: string,
): Repeater {
  if (generator.type === 'rope') return ropeToChain(generator, place);
  return generator.type === 'bridge' ? bridgeToChain(generator, place) : generator;
}

export function countBodies(generator: SceneGenerator): number {
  if (generator.type === 'ragdoll') return RAGDOLL.bodies * countRagdolls(generator);
  if (generator.type === 'pyramid') return countPyramid(generator);
  if (generator.type !== 'grid') return generator.count;
  const [x, y, z] = toTriple(generator.count);
  return x * y * z;
}

export function countJoints(generator: SceneGenerator): number {
  if (generator.type === 'ragdoll') return RAGDOLL.joints * countRagdolls(generator);
  if (generator.type === 'bridge') return generator.count + 1;
  if (generator.type !== 'chain' && generator.type !== 'rope') return 0;
  const ends = [generator.fromBody, generator.toBody].filter((end) => end !== undefined);
  return generator.count - 1 + ends.length;
}

/** `first` is the index of the generator's first body. */
export function generateJoints(
  generator: SceneGenerator,
  first: number,
  place: string,
): Iterable<SceneJoint> {
  if (generator.type === 'ragdoll') return ragdollJoints(generator, first);
  const repeater = toRepeater(generator, place);
  return repeater.type === 'chain' ? chainJoints(repeater, first, place) : [];
}

function arrange(generator: Repeater, place: string): Iterable<Placement> {
  switch (generator.type) {
    case 'grid':
      return arrangeGrid(generator);
    case 'pyramid':
      return arrangePyramid(generator);
    case 'scatter':
      return arrangeScatter(generator, place);
    case 'chain':
      return arrangeChain(generator, place);
  }
}

function inTurn<Item>(choices: Item | readonly Item[], turn: number): Item {
  return isList(choices) ? (choices[turn % choices.length] as Item) : (choices as Item);
}

/** Gives each body with the place of its shape, for messages. */
export function* generateBodies(
  generator: SceneGenerator,
  place: string,
): Iterable<[BodyDefinition, string]> {
  if (generator.type !== 'ragdoll') return yield* repeat(toRepeater(generator, place), place);
  for (const body of ragdollBodies(generator)) yield [body, place];
}

function* repeat(generator: Repeater, place: string): Iterable<[BodyDefinition, string]> {
  const { body } = generator;
  const whole = generator.type === 'chain' ? undefined : generator;
  const origin = toTriple(whole?.position);
  const heading = normalize(toQuadruple(whole?.rotation));
  const ownRotation = normalize(toQuadruple(body.rotation));
  // With every key in place, engines copy it several times faster.
  const template = { ...body, color: undefined, position: origin, rotation: heading };
  let turn = 0;
  for (const { position, rotation = NO_ROTATION } of arrange(generator, place)) {
    const choice = isList(body.shape) ? `[${turn % body.shape.length}]` : '';
    const definition = {
      ...template,
      shape: inTurn(body.shape, turn),
      color: inTurn(body.color, turn),
      position: addScaled(origin, rotate(heading, position), 1),
      rotation: multiply(heading, multiply(rotation, ownRotation)),
    };
    yield [definition, `${place}.body.shape${choice}`];
    turn++;
  }
}
