import type { Simulation } from '../play/simulation.js';

const SLICE = 100; // ms of work, before the page gets a turn.

/** The part of a run to export. */
export interface Passage {
  simulation: Simulation;
  /** Steps. */
  from: number;
  to: number;
  signal: AbortSignal;
  onProgress(share: number): void;
}

export interface Exported {
  parts: BlobPart[];
  extension: string;
  /** Something that the user should know about the file. */
  note?: string;
}

/** Replays a passage, and yields at each step the seconds since its start. */
export async function* replay(passage: Passage): AsyncGenerator<number> {
  const { simulation, from, to, signal } = passage;
  const breathe = pacer(signal);
  // oxlint-disable no-await-in-loop
  while (!simulation.seek(from, SLICE)) await breathe();
  yield 0;
  for (let step = from + 1, seconds = 0; step <= to; step++) {
    await breathe();
    seconds += simulation.world.timeStep;
    simulation.seek(step);
    passage.onProgress((step - from) / (to - from));
    yield seconds;
  }
}

/** A function to await often in long work. It throws once the work is cancelled. */
export function pacer(signal: AbortSignal): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last >= SLICE) {
      await new Promise((resolve) => setTimeout(resolve));
      last = performance.now();
    }
    signal.throwIfAborted();
  };
}
