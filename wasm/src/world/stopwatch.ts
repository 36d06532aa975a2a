import type { Core } from '../core/core.js';

/** Where `world_read_stats` leaves the step count, and the first of the times. */
const AT = { stepCount: 0, times: 14 };

/**
 * Keeps the stage times of the latest timed step. A JavaScript engine boxes each reading of its
 * clock, so a step is timed only if it is the first, or if the times were read since the last.
 */
export class Stopwatch {
  isWanted = true;
  step = 0;
  readonly milliseconds = new Float64Array(5);

  record(core: Core, world: number): void {
    core.exports.world_read_stats(world);
    const { exchange } = core;
    this.step = exchange[AT.stepCount]!;
    for (let i = 0; i < this.milliseconds.length; i++)
      this.milliseconds[i] = exchange[AT.times + i]!;
    this.isWanted = false;
  }
}
