// The difference between two scenes, as JSON values.
import * as v from 'valibot';
import { listOf, text, whole, type Schema } from '../format/values.js';
import { LIMITS } from '../limits.js';
import { isList } from '../vectors.js';
import { damagedLink } from './envelope.js';

type Key = string | number;
type Branch = Record<Key, unknown>;

/** The keys that lead to a value, and what it becomes. With no second item, it is deleted. */
export type Change = readonly [path: readonly Key[], value?: unknown];

const WANTED = 'a path, and the value there';
const path = v.pipe(
  v.array(v.union([text, whole(0, 2 ** 32 - 2)], WANTED), WANTED),
  v.minLength(1, WANTED),
  v.maxLength(LIMITS.nesting, WANTED),
);

export const changeList: Schema<readonly Change[]> = listOf<Change>(
  v.tuple([path, v.optional(v.unknown())], WANTED),
  'a list of changes',
);

const isBranch = (value: unknown): value is Branch => typeof value === 'object' && value !== null;

export function findChanges(from: unknown, to: unknown, at: readonly Key[] = []): Change[] {
  if (from === to) return [];
  if (to === undefined) return [[at]];
  if (!isBranch(from) || !isBranch(to) || isList(from) !== isList(to)) return [[at, to]];
  if (isList(from) && isList(to) && to.length < from.length) return [[at, to]];
  const keys = isList(to) ? [...to.keys()] : Object.keys({ ...from, ...to });
  return keys.flatMap((key) => findChanges(own(from, key), own(to, key), [...at, key]));
}

/** In place. A path follows only the scene's own keys, and a list grows by one item at a time. */
export function applyChanges(scene: unknown, changes: readonly Change[]): void {
  for (const [keys, value] of changes) {
    const key = keys.at(-1)!;
    const parent = keys.slice(0, -1).reduce(own, scene);
    const fits = !isList(parent) || (typeof key === 'number' && key <= parent.length);
    if (!isBranch(parent) || !fits || key === '__proto__') throw damagedLink();
    if (value === undefined) delete parent[key];
    else parent[key] = value;
  }
}

function own(parent: unknown, key: Key): unknown {
  return isBranch(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}
