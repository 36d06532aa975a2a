// Follows a pointer with few and short numbers, so that ten seconds of any drag fit in a short link.
// The grab's spring smooths away what is left out.
import { toTriple, type VectorInput } from '../vectors.js';
import type { World } from '../world/world.js';
import { findGrab } from './grab.js';
import type { InputOf } from './inputs.js';
import { roundInput } from './round.js';

const DRAGS_PER_SECOND = 30;

/** A longer move keeps its first three binary digits. The next drag makes up the rest. */
const EXACT_UNITS = 8;

/**
 * The drag to play before this step, to lead what is held to `goal` (m). There is none if nothing
 * is held, if it is led there already, or if none is due. `resolution` (m) should be about a pixel.
 */
export function dragToward(
  world: World,
  goal: VectorInput,
  resolution = 1 / 1024,
): InputOf<'drag'> | undefined {
  const period = Math.max(1, Math.round(1 / (DRAGS_PER_SECOND * world.timeStep)));
  const joint = world.stepCount % period === 0 && findGrab(world);
  if (!joint) return undefined;
  const wanted = roundInput({ type: 'drag', point: goal, resolution }) as InputOf<'drag'>;
  const unit = wanted.resolution!;
  const from = toTriple(joint.frameA.position).map((part) => Math.round(part / unit));
  const move = toTriple(wanted.point).map((part, i) => shorten(part / unit - from[i]!));
  if (move.every((units) => units === 0)) return undefined;
  return { ...wanted, point: move.map((units, i) => (from[i]! + units) * unit) };
}

function shorten(units: number): number {
  let grain = 1;
  while (Math.abs(units) > EXACT_UNITS * grain) grain *= 2;
  return Math.round(units / grain) * grain;
}
