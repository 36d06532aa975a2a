import * as v from 'valibot';
import { isList } from '../vectors.js';
import { commonBodyFields } from './bodies.js';
import { bodyIndex } from './joints.js';
import { shapeOrName } from './shapes.js';
import * as value from './values.js';
import { fields, type Schema } from './values.js';

function oneOrMore<Item>(item: Schema<Item>): Schema<Item | readonly Item[]> {
  return value.either(isList, value.nonEmptyListOf(item, 'a list of one or more'), item);
}

const template = fields({
  /** One shape, or a list whose items the bodies take in turn. */
  shape: oneOrMore(shapeOrName),
  ...commonBodyFields,
  /** One '#rrggbb', or a list whose items the bodies take in turn. */
  color: v.optional(oneOrMore(value.color)),
});

/** A body without a position, for a generator to repeat. */
export interface BodyTemplate extends v.InferInput<typeof template> {}

export const bodyTemplate: Schema<BodyTemplate> = template;

// The limit on bodies is checked on the total, which makes for a clearer message.
const count = value.whole(1, 1e9);
const spacing = value.vectorOf(value.lengthOrZero);

const grid = fields({
  type: v.literal('grid'),
  body: bodyTemplate,
  /** Bodies along x, y and z. */
  count: value.vectorOf(count),
  /** m, between neighbours' origins. Default: [1, 1, 1]. */
  spacing: v.optional(spacing),
  /** m, the middle of the lowest layer's origins. Default: the world's origin. */
  position: v.optional(value.vector),
  /** Turns the whole grid about `position`. Default: none. */
  rotation: v.optional(value.rotation),
});

const pyramid = fields({
  type: v.literal('pyramid'),
  body: bodyTemplate,
  /** Bodies along x in the lowest layer, and the number of layers. */
  base: count,
  /** Bodies along z in the lowest layer. Each layer has one fewer, down to one. Default: 1. */
  depth: v.optional(count),
  /** m, between neighbours' origins. Default: [1, 1, 1]. */
  spacing: v.optional(spacing),
  /** m, the middle of the lowest layer's origins. Default: the world's origin. */
  position: v.optional(value.vector),
  /** Turns the whole pyramid about `position`. Default: none. */
  rotation: v.optional(value.rotation),
});

const scatter = fields({
  type: v.literal('scatter'),
  /** Each body is turned at random, unless this has a rotation. */
  body: bodyTemplate,
  count,
  /** m, the full extents of the box to fill. */
  size: value.vectorOf(value.lengthOrZero),
  /** m, the least distance between two bodies' origins. Default: 1. */
  spacing: v.optional(value.length),
  /** m, the centre of the box. Default: the world's origin. */
  position: v.optional(value.vector),
  /** Turns the whole box about `position`. Default: none. */
  rotation: v.optional(value.rotation),
  /** Default: 0. */
  seed: v.optional(value.seed),
});

const chain = fields({
  type: v.literal('chain'),
  /** A link. Its y axis is laid along the chain, after any rotation that it has. */
  body: bodyTemplate,
  /** Links, of equal length, joined end to end by ball joints. */
  count,
  /** m, where the first link starts. */
  from: value.vector,
  /** m, where the last link ends. */
  to: value.vector,
  /** The index of a body to join at `from`. Default: that end is free. */
  fromBody: v.optional(bodyIndex),
  /** The index of a body to join at `to`. Default: that end is free. */
  toBody: v.optional(bodyIndex),
  /** Whether neighbouring links collide. Default: false. */
  collideConnected: v.optional(value.flag),
});

export type GridGenerator = v.InferInput<typeof grid>;
export type PyramidGenerator = v.InferInput<typeof pyramid>;
export type ScatterGenerator = v.InferInput<typeof scatter>;
export type ChainGenerator = v.InferInput<typeof chain>;
export type SceneGenerator = GridGenerator | PyramidGenerator | ScatterGenerator | ChainGenerator;

const options = [grid, pyramid, scatter, chain] as const;
const types = options.map((option) => option.entries.type.literal);

export const generator: Schema<SceneGenerator> = v.variant(
  'type',
  options,
  `a generator whose type is ${value.listOptions(types)}`,
);
