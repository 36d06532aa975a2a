import * as v from 'valibot';
import { expectOk } from '../core/results.js';
import { CairnError } from '../errors.js';
import { check } from '../format/check.js';
import { between, fields, vector } from '../format/values.js';
import { toTriple, type Vector } from '../vectors.js';
import type { Body } from '../world/body.js';
import { putVector, takeVector } from '../world/exchange.js';
import type { WorldState } from '../world/state.js';

const raySchema = fields({
  /** m */
  origin: vector,
  /** Of any length but zero. */
  direction: vector,
  /** m. Default: Infinity. */
  maxDistance: v.optional(between(0, Infinity, 'a distance of 0 m or more')),
});

export interface Ray extends v.InferInput<typeof raySchema> {}

export interface RayHit {
  body: Body;
  /** m, from the ray's origin. */
  distance: number;
  point: Vector;
  /** Of the surface, facing the ray. */
  normal: Vector;
}

export function raycast(world: WorldState, ray: Ray): RayHit | null {
  const { core, pointer } = world;
  check(raySchema, ray, 'ray');
  const direction = toTriple(ray.direction);
  const longest = Math.max(...direction.map(Math.abs));
  if (longest === 0) {
    throw new CairnError('out-of-range', 'ray.direction is zero. Give the way that it points.');
  }
  putVector(core.exchange, 0, ray.origin, 'ray.origin');
  // Scaled, so that even the shortest direction survives as floats.
  direction.forEach((component, i) => (core.exchange[3 + i] = component / longest));
  core.exchange[6] = ray.maxDistance ?? Infinity;
  expectOk(core.exports.world_raycast(pointer), 'ray');

  const { exchange } = core;
  if (exchange[0] === -1) return null;
  return {
    body: world.bodiesBySlot[exchange[0]!]!,
    distance: exchange[1]!,
    point: takeVector(exchange, 2),
    normal: takeVector(exchange, 5),
  };
}
