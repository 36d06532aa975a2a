import * as v from 'valibot';
import { LIMITS } from '../limits.js';
import { frameFields } from './shapes.js';
import * as value from './values.js';

/** In the order of the core's `cairn_joint_type`. */
export const JOINT_TYPES = ['ball'] as const;

export type JointType = (typeof JOINT_TYPES)[number];

export const bodyIndex = value.whole(0, LIMITS.bodies - 1);

const frame = value.fields(frameFields);

const ball = value.fields({
  type: v.literal('ball'),
  /** An index into the world's bodies. */
  bodyA: bodyIndex,
  /** An index into the world's bodies. */
  bodyB: bodyIndex,
  /** m, world frame: shorthand for both frames. */
  anchor: v.optional(value.vector),
  /** Where the joint sits on body A, instead of `anchor`. Default: its origin. */
  frameA: v.optional(frame),
  /** Where the joint sits on body B, instead of `anchor`. Default: its origin. */
  frameB: v.optional(frame),
  /** Whether the two bodies still collide. Default: false. */
  collideConnected: v.optional(value.flag),
});

export type SceneJoint = v.InferInput<typeof ball>;

export const joint: value.Schema<SceneJoint> = v.variant(
  'type',
  [ball],
  `a joint whose type is ${value.listOptions(JOINT_TYPES)}`,
);
