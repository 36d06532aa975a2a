// Takes steps, and has their events delivered.
import { expectOk } from '../core/results.js';
import { CairnError, show } from '../errors.js';
import { check } from '../format/check.js';
import { LARGEST, zeroOrMore } from '../format/values.js';
import type { WorldState } from './state.js';
import type { World } from './world.js';

export function step(state: WorldState): void {
  state.checkAlive();
  state.dispatcher.begin();
  try {
    takeStep(state);
  } catch (error) {
    state.dispatcher.fail(error);
  }
  state.dispatcher.end();
}

export function advance(
  state: WorldState,
  world: World,
  seconds: number,
  beforeStep: ((world: World) => void) | undefined,
): number {
  const { core, pointer, buffers, dispatcher } = state;
  const isGood = typeof seconds === 'number' && seconds >= 0 && seconds <= LARGEST;
  if (!isGood) check(zeroOrMore, seconds, 'seconds');
  if (beforeStep !== undefined && typeof beforeStep !== 'function') {
    throw new CairnError('bad-value', `beforeStep is ${show(beforeStep)}. Give a function.`);
  }
  core.exchange[0] = seconds;
  expectOk(core.exports.world_accumulate(pointer), 'seconds');
  const steps = core.exchange[0]!;
  const fraction = core.exchange[1]!;
  let taken = 0;
  dispatcher.begin();
  try {
    for (; taken < steps && !state.isDisposed; taken++) {
      beforeStep?.(world);
      if (state.isDisposed) break;
      takeStep(state);
    }
  } catch (error) {
    dispatcher.fail(error);
  }
  buffers.noteTime(fraction);
  dispatcher.end();
  return taken;
}

function takeStep({ core, pointer, stopwatch, buffers, dispatcher }: WorldState): void {
  dispatcher.beforeStep();
  const isTimed = stopwatch.isWanted ? 1 : 0;
  expectOk(core.exports.world_step(pointer, isTimed, dispatcher.hasStepped ? 1 : 0), 'The step');
  if (stopwatch.isWanted) stopwatch.record(core, pointer);
  buffers.noteTime(1);
  dispatcher.afterStep();
}
