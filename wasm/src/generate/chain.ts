import { CairnError } from '../errors.js';
import type { ChainGenerator } from '../format/generators.js';
import type { SceneJoint } from '../format/joints.js';
import { SHORTEST_LENGTH } from '../format/values.js';
import { addScaled, lengthOf, normalize, toTriple } from '../vectors.js';
import type { Quadruple, Triple } from '../vectors.js';
import type { Placement } from './arrangements.js';

const spanOf = ({ from, to }: ChainGenerator) => addScaled(toTriple(to), toTriple(from), -1);

/** The point `links` link lengths from the start. */
function pointAlong(chain: ChainGenerator, links: number): Triple {
  return addScaled(toTriple(chain.from), spanOf(chain), links / chain.count);
}

/** The least turn from y to a unit direction d is (y × d, 1 + y · d), normalised. */
function turnFromY(span: Triple): Quadruple {
  const length = lengthOf(span);
  const [x, y, z] = [span[0] / length, span[1] / length, span[2] / length];
  return 1 + y < 1e-12 ? [1, 0, 0, 0] : normalize([z, 0, -x, 1 + y]);
}

export function* arrangeChain(chain: ChainGenerator, place: string): Iterable<Placement> {
  const span = spanOf(chain);
  if (lengthOf(span) < SHORTEST_LENGTH) {
    throw new CairnError(
      'out-of-range',
      `${place}.to is the same point as from, so the chain has no length. Move them apart.`,
    );
  }
  const rotation = turnFromY(span);
  for (let i = 0; i < chain.count; i++) yield { position: pointAlong(chain, i + 0.5), rotation };
}

/** `first` is the index of the chain's first link. */
export function* chainJoints(chain: ChainGenerator, first: number): Iterable<SceneJoint> {
  const { count, collideConnected } = chain;
  for (let i = 0; i <= count; i++) {
    const bodyA = i === 0 ? chain.fromBody : first + i - 1;
    const bodyB = i === count ? chain.toBody : first + i;
    if (bodyA === undefined || bodyB === undefined) continue;
    yield { type: 'ball', bodyA, bodyB, anchor: pointAlong(chain, i), collideConnected };
  }
}
