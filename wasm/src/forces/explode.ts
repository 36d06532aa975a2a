import { expectOk } from '../core/results.js';
import { check } from '../format/check.js';
import { explosion as schema } from '../format/fields.js';
import { toTriple } from '../vectors.js';
import type { WorldState } from '../world/state.js';

export function explode({ core, pointer }: WorldState, explosion: unknown): void {
  check(schema, explosion, 'explosion');
  const { position, radius, impulsePerArea, maxSpeed = NaN, mask = -1 } = explosion;
  core.exchange.set([...toTriple(position), radius, impulsePerArea, maxSpeed]);
  expectOk(core.exports.world_explode(pointer, mask), 'explosion');
}
