// The line of equal links that a chain, a rope or a bridge follows.
import { CairnError } from '../errors.js';
import { SHORTEST_LENGTH } from '../format/values.js';
import { addScaled, lengthOf, toTriple, toUnit, ZERO } from '../vectors.js';
import type { Triple, VectorInput } from '../vectors.js';

export interface Span {
  from: VectorInput;
  to: VectorInput;
  count: number;
  /** m, of all the links together. Default: straight. */
  length?: number | undefined;
}

export interface Link {
  start: Triple;
  middle: Triple;
  /** Of length 1. */
  direction: Triple;
}

/** Enough to find a bend to a double's precision. */
const HALVINGS = 52;

export function chordOf({ from, to }: Span, place: string): Triple {
  const chord = addScaled(toTriple(to), toTriple(from), -1);
  if (lengthOf(chord) >= SHORTEST_LENGTH) return chord;
  throw new CairnError(
    'out-of-range',
    `${place}.to is the same point as from, so it has no length. Move them apart.`,
  );
}

export function* layLinks(span: Span, place: string): Iterable<Link> {
  const { count, length = 0 } = span;
  const [from, chord] = [toTriple(span.from), chordOf(span, place)];
  const reach = lengthOf(chord);
  const along: Triple = [chord[0] / reach, chord[1] / reach, chord[2] / reach];
  if (span.length === undefined || Math.abs(length - reach) <= 1e-6 * reach) {
    const at = (links: number) => addScaled(from, chord, links / count);
    for (let i = 0; i < count; i++) yield { start: at(i), middle: at(i + 0.5), direction: along };
    return;
  }
  if (length < reach || (count % 2 === 1 && length >= count * reach)) {
    throw new CairnError(
      'out-of-range',
      `${place}.length is ${length}, but ${count} links of that much in all cannot span ` +
        `${reach} m. Give ${length < reach ? 'that length or more' : 'more links, or less length'}.`,
    );
  }
  const square = toUnit(addScaled([0, 1, 0], along, -along[1]));
  const up: Triple = square === ZERO ? [1, 0, 0] : square;
  const bend = findBend(count, reach / length);
  let start = from;
  for (let i = 0; i < count; i++) {
    const direction = toUnit(addScaled(along, up, slopeOf(i, count, bend)));
    yield { start, middle: addScaled(start, direction, length / count / 2), direction };
    start = addScaled(start, direction, length / count);
  }
}

/**
 * In a hanging chain the level part of the tension is the same throughout, and the upright part
 * grows by one weight a link. So the slope grows evenly: a catenary, if the ends are level.
 */
function slopeOf(link: number, count: number, bend: number): number {
  return ((2 * link + 1 - count) / count) * (bend / (1 - bend));
}

/** The bend, from 0 to 1, at which the links span this share of their length. */
function findBend(count: number, share: number): number {
  let [low, high] = [0, 1];
  for (let round = 0; round < HALVINGS; round++) {
    const bend = (low + high) / 2;
    let spanned = 0;
    for (let i = 0; i < count; i++) spanned += 1 / lengthOf([1, slopeOf(i, count, bend), 0]);
    if (spanned > share * count) low = bend;
    else high = bend;
  }
  return low;
}
