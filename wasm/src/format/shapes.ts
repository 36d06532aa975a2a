import * as v from 'valibot';
import type { Triple } from '../vectors.js';
import * as value from './values.js';
import { fields, type Schema } from './values.js';

export const materialFields = {
  /** Coulomb coefficient. A pair takes the geometric mean. Default: 0.5. */
  friction: v.optional(value.zeroOrMore),
  /** From 0 to 1. A pair takes the larger. Default: 0. */
  restitution: v.optional(value.share),
  /** Torque over normal force × radius. A pair takes the larger. Default: 0. */
  rollingResistance: v.optional(value.zeroOrMore),
  /** kg/m³. Default: 1,000. */
  density: v.optional(value.between(1e-12, 1e18, 'a density from 1e-12 to 1e18 kg/m³')),
};

export const frameFields = {
  /** m, in the body's own frame. Default: its origin. */
  position: v.optional(value.vector),
  /** In the body's own frame. Default: none. */
  rotation: v.optional(value.rotation),
};

const box = fields({
  type: v.literal('box'),
  /** m, full extents. */
  size: value.size,
});

const sphere = fields({
  type: v.literal('sphere'),
  /** m */
  radius: value.length,
});

const capsule = fields({
  type: v.literal('capsule'),
  /** m */
  radius: value.length,
  /** m, of the straight part, along y. */
  height: value.lengthOrZero,
});

const hull = fields({
  type: v.literal('hull'),
  /** m, x y z of each point of any cloud. */
  points: value.numbers,
});

const mesh = fields({
  type: v.literal('mesh'),
  /** m, x y z of each vertex. */
  vertices: value.numbers,
  /** Three vertices a triangle, wound either way. */
  indices: value.numbers,
});

const rock = fields({
  type: v.literal('rock'),
  /** m, the full extents of the ellipsoid that the rock's corners lie on. */
  size: value.size,
  /** Default: 16. */
  pointCount: v.optional(value.whole(4, 1000)),
  /** Default: 0. */
  seed: v.optional(value.seed),
});

const hills = fields({
  type: v.literal('hills'),
  /** m, full extents about the origin: y is the most that a peak can lie above a valley. */
  size: value.size,
  /** Squares along each side, of two triangles each. Default: 64. */
  cells: v.optional(value.whole(1, 1_000_000)),
  /** m, about the distance from a peak to a valley. Default: an eighth of the longer side. */
  hillWidth: v.optional(value.length),
  /** Default: 0. */
  seed: v.optional(value.seed),
});

export type RockShape = v.InferInput<typeof rock>;
export type HillsShape = v.InferInput<typeof hills>;

const simpleShapes = [box, sphere, capsule, hull, mesh, rock, hills] as const;
const simpleTypes = simpleShapes.map((option) => option.entries.type.literal);

/** Any shape but a compound. */
export type SimpleShape = v.InferInput<(typeof simpleShapes)[number]>;

/**
 * A shape as a world holds it. Equal shapes are one object for as long as a body uses them, so a
 * renderer can instance by identity. Do not write to its arrays.
 */
export type ResolvedShape =
  | { readonly type: 'box'; readonly size: Triple }
  | { readonly type: 'sphere'; readonly radius: number }
  | { readonly type: 'capsule'; readonly radius: number; readonly height: number }
  | { readonly type: 'hull'; readonly points: Float32Array }
  | { readonly type: 'mesh'; readonly vertices: Float32Array; readonly indices: Uint32Array };

function orName<Type>(schema: Schema<Type>): Schema<string | Type> {
  return value.either((input) => typeof input === 'string', value.text, schema);
}

export const simpleShape: Schema<SimpleShape> = v.variant(
  'type',
  simpleShapes,
  `a shape whose type is ${value.listOptions(simpleTypes)}`,
);

const child = fields({
  /** A shape, or the name of one in the scene's `shapes`. It cannot be a compound. */
  shape: orName(simpleShape),
  ...frameFields,
  ...materialFields,
});

/** A part of a compound. Whatever it leaves out of its material, it takes from the body. */
export interface CompoundChild extends v.InferInput<typeof child> {}

const compound = fields({
  type: v.literal('compound'),
  children: value.nonEmptyListOf<CompoundChild>(child, 'a list of one child or more'),
});

export type Shape = SimpleShape | v.InferInput<typeof compound>;

export const shape: Schema<Shape> = v.variant(
  'type',
  [...simpleShapes, compound],
  `a shape whose type is ${value.listOptions([...simpleTypes, 'compound'])}`,
);

export const shapeOrName = orName(shape);
