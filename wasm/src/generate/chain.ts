// Chains, and the ropes and bridges that are chains of a shape worked out for them.
import type { BridgeGenerator, ChainGenerator, RopeGenerator } from '../format/generators.js';
import type { SceneJoint } from '../format/joints.js';
import { cross, lengthOf, toTriple, toUnit, turnBetween, ZERO } from '../vectors.js';
import type { Triple } from '../vectors.js';
import type { Placement } from './arrangements.js';
import { chordOf, layLinks } from './span.js';

/** With `hingeAxis` its links are hinged about that. */
export type Chain = ChainGenerator & { hingeAxis?: Triple };

/** A straight deck could bear no load without endless tension. */
const BRIDGE_SLACK = 1.02;

const UP: Triple = [0, 1, 0];

export function ropeToChain(rope: RopeGenerator, place: string): Chain {
  const { radius = 0.02, length = lengthOf(chordOf(rope, place)) } = rope;
  const link = length / rope.count;
  // Round ends meet in the joints, unless that would bring a link near the next but one.
  const height = Math.max(0, Math.min(link, 2 * link - 3 * radius));
  const body = { ...rope.body, shape: { type: 'capsule', radius, height } } as const;
  return { ...rope, type: 'chain', body };
}

export function bridgeToChain(bridge: BridgeGenerator, place: string): Chain {
  const chord = chordOf(bridge, place);
  const { width = 2, thickness = 0.1, length = BRIDGE_SLACK * lengthOf(chord) } = bridge;
  const level = toUnit(cross(chord, UP));
  const hingeAxis: Triple = level === ZERO ? [0, 0, 1] : level;
  const body = {
    ...bridge.body,
    shape: { type: 'box', size: [thickness, (0.9 * length) / bridge.count, width] },
    rotation: turnBetween([0, 0, 1], hingeAxis, UP),
  } as const;
  const { fromBody = 'world', toBody = 'world' } = bridge;
  return { ...bridge, type: 'chain', body, length, fromBody, toBody, hingeAxis };
}

export function* arrangeChain(chain: Chain, place: string): Iterable<Placement> {
  for (const { middle, direction } of layLinks(chain, place)) {
    yield { position: middle, rotation: turnBetween(UP, direction, chain.hingeAxis ?? [1, 0, 0]) };
  }
}

/** `first` is the index of the chain's first link. */
export function* chainJoints(chain: Chain, first: number, place: string): Iterable<SceneJoint> {
  const { fromBody, toBody, hingeAxis, swingLimit } = chain;
  const { collideConnected, breakForce, jointFriction: friction } = chain;
  const join = (a: number | 'world', bodyB: number, anchor: Triple, axis: Triple): SceneJoint => {
    const bodyA = a === 'world' ? undefined : a;
    const common = { bodyA, bodyB, anchor, friction, breakForce, collideConnected };
    if (hingeAxis) return { type: 'hinge', ...common, axis: hingeAxis };
    return { type: 'ball', ...common, ...(swingLimit !== undefined && { axis, swingLimit }) };
  };
  let [previous, next, heading] = [fromBody, first, UP];
  for (const { start, direction } of layLinks(chain, place)) {
    if (previous !== undefined) yield join(previous, next, start, direction);
    [previous, heading] = [next++, direction];
  }
  if (toBody === 'world') yield join(toBody, next - 1, toTriple(chain.to), heading);
  else if (toBody !== undefined) yield join(next - 1, toBody, toTriple(chain.to), heading);
}
