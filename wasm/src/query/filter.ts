import { expectOk } from '../core/results.js';
import { CairnError } from '../errors.js';
import { BODY_TYPES } from '../format/bodies.js';
import { check } from '../format/check.js';
import { isList } from '../vectors.js';
import { Body } from '../world/body.js';
import type { BodyRecord } from '../world/state.js';
import type { Desk } from './desk.js';
import { checkKeys, filter as filterSchema, type QueryFilter } from './schemas.js';

const NO_BODIES: readonly Body[] = [];

const isBits = (value: unknown) =>
  typeof value === 'number' && (value >>> 0 === value || (value | 0) === value);

/** Throws unless the body is in the desk's world. */
export function recordOf(desk: Desk, body: Body, place: string): BodyRecord {
  if (body.record.world === desk.world) return body.record;
  throw new CairnError('wrong-world', `${place} is in another world. Give a body of this one.`);
}

/** Sets all of a filter but its predicate, and returns whether there is one, as a flag. */
export function putFilter(desk: Desk, filter: QueryFilter | undefined, more = NO_BODIES): number {
  if (filter === undefined) return 0;
  checkKeys(filterSchema, filter, 'filter');
  const { group = -1, mask = -1, sensors = false, types = BODY_TYPES, predicate } = filter;
  const { exclude = NO_BODIES } = filter;
  const isGood =
    isBits(group) &&
    isBits(mask) &&
    typeof sensors === 'boolean' &&
    isList(types) &&
    isList(exclude) &&
    (predicate === undefined || typeof predicate === 'function');
  if (!isGood) check(filterSchema, filter, 'filter');

  let typeBits = 0;
  for (const type of types) {
    const number = BODY_TYPES.indexOf(type);
    if (number < 0) check(filterSchema, filter, 'filter');
    typeBits |= 1 << number;
  }
  const { exports } = desk.world.core;
  const count = exclude.length + more.length;
  expectOk(exports.desk_set_filter(desk.pointer, group, mask, +sensors, typeBits, count), 'filter');
  for (const body of exclude) {
    if (!(body instanceof Body)) check(filterSchema, filter, 'filter');
    leaveOut(desk, body);
  }
  for (const body of more) leaveOut(desk, body);
  return 1;
}

function leaveOut(desk: Desk, body: Body): void {
  if (body.isRemoved()) return;
  const { index, generation } = recordOf(desk, body, 'A body of filter.exclude');
  desk.world.core.exports.desk_exclude(desk.pointer, index, generation);
}

/**
 * A predicate, for the length of one query. It runs between calls of the core, never inside one,
 * so it may throw, query, or change the world.
 */
export class Judge {
  /** Those that the core must leave out, and not only the result. */
  readonly barred: Body[] = [];
  readonly #predicate: (body: Body) => boolean;
  readonly #verdicts = new Map<Body, boolean>();

  constructor(predicate: (body: Body) => boolean) {
    this.#predicate = predicate;
  }

  static of(filter: QueryFilter | undefined): Judge | undefined {
    return typeof filter?.predicate === 'function' ? new Judge(filter.predicate) : undefined;
  }

  accepts(body: Body): boolean {
    if (!body.isRemoved() && !this.#verdicts.has(body)) {
      this.#verdicts.set(body, Boolean(this.#predicate.call(undefined, body)));
    }
    return !body.isRemoved() && this.#verdicts.get(body)!;
  }
}
