// What the core removes or adds by itself in a step. Handles catch up with each such event straight
// after that step, in the list's order, whether or not anything listens.
import { catchUpWithFracture } from '../matter/adopt.js';
import type { WorldState } from '../world/state.js';
import { AT, readFloat, readWord } from './fields.js';
import type { EventType, WorldEvent } from './types.js';

/**
 * Brings the handles up to date with the `cairn_event` at `start`, and returns it as users see it.
 * `view` is good only until a call that may grow the memory.
 */
type CatchUp = (world: WorldState, view: DataView, start: number) => WorldEvent | undefined;

export const CHANGES: Partial<Record<EventType, CatchUp>> = {
  jointBreak: forgetBrokenJoint,
  fracture: catchUpWithFracture,
};

function forgetBrokenJoint(world: WorldState, view: DataView, start: number): WorldEvent {
  const joint = world.jointsBySlot[readWord(view, start + AT.joint)]!;
  joint.forget();
  return {
    type: 'jointBreak',
    step: readWord(view, start + AT.step),
    joint,
    force: readFloat(view, start + AT.force),
    torque: readFloat(view, start + AT.torque),
  };
}
