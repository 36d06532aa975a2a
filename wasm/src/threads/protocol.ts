// What passes between a world and one of its workers.

/**
 * A worker's progress, kept outside WebAssembly memory so that it outlives the world. Both sides
 * try to move it on from `starting`: the worker may touch the world only if it wins.
 */
export interface Gate {
  starting: 0;
  serving: 1;
  closed: 2;
}

/** The one message to a worker. It answers with null once it serves, and with text if it fails. */
export interface Assignment {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly gate: Int32Array;
  /** The address of the world's `jobs`. */
  readonly jobs: number;
  /** From 1. */
  readonly index: number;
  readonly stackTop: number;
}
