import * as v from 'valibot';
import { materialFields, shapeOrName } from './shapes.js';
import * as value from './values.js';

/** In the order of the core's `cairn_body_type`. */
export const BODY_TYPES = ['static', 'kinematic', 'dynamic'] as const;

export type BodyType = (typeof BODY_TYPES)[number];

const WANTED_COLOR = 'a colour as "#rrggbb"';

export const color: value.Schema<string> = v.pipe(
  v.string(WANTED_COLOR),
  v.regex(/^#[0-9a-fA-F]{6}$/, WANTED_COLOR),
);

export const mass = value.between(1e-12, 1e18, 'a mass from 1e-12 to 1e18 kg');

/** What a body shares with the template of a generator. */
export const commonBodyFields = {
  /** Default: 'dynamic'. */
  type: v.optional(value.oneOf(BODY_TYPES)),
  /** Default: none. */
  rotation: v.optional(value.rotation),
  /** m/s, of the centre of mass. Default: at rest. */
  velocity: v.optional(value.vector),
  /** rad/s, world frame. Default: at rest. */
  angularVelocity: v.optional(value.vector),
  /** kg. Default: from the density. */
  mass: v.optional(mass),
  ...materialFields,
  /** 1/s: speed decays as exp(-damping × time). Default: 0. */
  linearDamping: v.optional(value.zeroOrMore),
  /** 1/s, likewise for spin. Default: 0. */
  angularDamping: v.optional(value.zeroOrMore),
  /** Default: 1. */
  gravityScale: v.optional(value.finite),
  /** A disabled body takes part in nothing. Default: true. */
  enabled: v.optional(value.flag),
  /** Any text. It need not be unique. */
  name: v.optional(value.text),
};

const definition = value.fields({
  /** A shape, or the name of one in the scene's `shapes`. */
  shape: shapeOrName,
  /** m, of the body's origin. Default: the world's origin. */
  position: v.optional(value.vector),
  ...commonBodyFields,
  /** '#rrggbb', for viewers. */
  color: v.optional(color),
});

export interface BodyDefinition extends v.InferInput<typeof definition> {}

export const body: value.Schema<BodyDefinition> = definition;
