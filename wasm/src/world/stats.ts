import type { WorldState } from './state.js';

export interface WorldStats {
  /** Since the world was created. */
  stepCount: number;
  bodyCount: number;
  awakeBodyCount: number;
  jointCount: number;
  /** Pairs of colliders whose bounds overlap. */
  pairCount: number;
  /** Contact patches solved in the last step. */
  contactCount: number;
  /** Islands solved in the last step. */
  islandCount: number;
  /** The most that any island took in the last step. */
  substeps: number;
  /** The most that any sub-step took in the last step. */
  iterations: number;
  /** Distinct shapes that bodies use. */
  shapeCount: number;
  /** That the world runs on. */
  threads: number;
  /** The size of the WebAssembly memory, which all worlds share and which never shrinks. */
  memoryBytes: number;
}

export function readStats({ core, pointer, library }: WorldState): WorldStats {
  core.exports.world_read_stats(pointer);
  const { exchange } = core;
  return {
    stepCount: exchange[0]!,
    bodyCount: exchange[1]!,
    awakeBodyCount: exchange[2]!,
    jointCount: exchange[3]!,
    pairCount: exchange[4]!,
    contactCount: exchange[5]!,
    islandCount: exchange[6]!,
    substeps: exchange[7]!,
    iterations: exchange[8]!,
    shapeCount: library.inUse.size,
    threads: 1,
    memoryBytes: core.buffer.byteLength,
  };
}
