import type { Handle } from '../core/exports.js';
import { expectOk } from '../core/results.js';
import { CairnError } from '../errors.js';
import type { JointType, SceneJoint } from '../format/joints.js';
import type { Frame } from '../vectors.js';
import type { Body } from './body.js';
import type { WorldState } from './state.js';

type WithHandles<Definition> = Definition extends unknown
  ? Omit<Definition, 'bodyA' | 'bodyB'> & {
      /** A body, or its present index in `world.bodies`. */
      bodyA: Body | number;
      /** A body, or its present index in `world.bodies`. */
      bodyB: Body | number;
    }
  : never;

export type JointDefinition = WithHandles<SceneJoint>;

type JointFields = Pick<
  Joint,
  'type' | 'bodyA' | 'bodyB' | 'frameA' | 'frameB' | 'collideConnected'
>;

/** A joint between two bodies. It goes when either of them does. */
export class Joint {
  readonly type: JointType;
  readonly bodyA: Body;
  readonly bodyB: Body;
  /** Where the joint sits on body A, in that body's own frame. */
  readonly frameA: Frame;
  /** Where the joint sits on body B, in that body's own frame. */
  readonly frameB: Frame;
  readonly collideConnected: boolean;
  /** Yours: Cairn neither reads nor saves it. */
  userData: unknown = undefined;
  readonly #world: WorldState;
  readonly #handle: Handle;
  #isRemoved = false;

  /** @internal */
  constructor(world: WorldState, handle: Handle, fields: JointFields) {
    this.type = fields.type;
    this.bodyA = fields.bodyA;
    this.bodyB = fields.bodyB;
    this.frameA = fields.frameA;
    this.frameB = fields.frameB;
    this.collideConnected = fields.collideConnected;
    this.#world = world;
    this.#handle = handle;
    world.jointsBySlot[handle.index] = this;
  }

  /** True once it or one of its bodies is removed, or its world disposed. It never throws. */
  isRemoved(): boolean {
    return this.#isRemoved || this.#world.isDisposed;
  }

  /** Wakes both bodies. */
  remove(): void {
    const { core, pointer } = this.#world;
    if (this.#isRemoved) {
      throw new CairnError(
        'stale-handle',
        `The joint of bodies ${this.bodyA.id} and ${this.bodyB.id} was removed already, ` +
          'by itself or with a body. Ask isRemoved() first.',
      );
    }
    const { index, generation } = this.#handle;
    expectOk(core.exports.joint_destroy(pointer, index, generation), 'The joint');
    this.forget();
  }

  /** @internal For when the core has destroyed it. */
  forget(): void {
    this.#isRemoved = true;
    this.#world.joints.delete(this);
    this.#world.jointsBySlot[this.#handle.index] = undefined;
    this.bodyA.record.joints?.delete(this);
    this.bodyB.record.joints?.delete(this);
  }
}
