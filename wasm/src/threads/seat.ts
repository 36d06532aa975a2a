import { toAddress } from '../core/core.js';
import type { SharedCore } from './load.js';
import type { Gate } from './protocol.js';
import { workerFailed, type ThreadsReason } from './reason.js';
import { spawn, type Thread } from './spawn.js';

const GATE: Gate = { starting: 0, serving: 1, closed: 2 };
const STACK_BYTES = 2 ** 18; // As much as the main stack, whose overflow would trap in the tests.
const START_MILLISECONDS = 15_000;

/** One worker of a world, with its stack. */
export class Seat {
  /** Resolves once the worker serves, has failed or is closed. */
  readonly settled: Promise<void>;
  fault: ThreadsReason | undefined;
  readonly #shared: SharedCore;
  readonly #gate = new Int32Array(new SharedArrayBuffer(4));
  readonly #stack: number;
  readonly #timer = setTimeout(() => this.#giveUp(), START_MILLISECONDS);
  #thread: Thread | undefined;
  #settle!: () => void;

  constructor(shared: SharedCore, jobs: number, index: number) {
    const { module, core } = shared;
    this.settled = new Promise((resolve) => (this.#settle = resolve));
    this.#shared = shared;
    this.#stack = toAddress(core.exports.block_allocate(STACK_BYTES));
    const stackTop = (this.#stack + STACK_BYTES) & ~15;
    try {
      if (this.#stack === 0) throw new Error('there is no memory for its stack');
      this.#thread = spawn((fault) => this.#hear(fault));
      const assignment = { module, memory: core.memory, gate: this.#gate, jobs, index, stackTop };
      this.#thread.postMessage(assignment, []);
    } catch (error) {
      this.#hear(error);
    }
  }

  get isServing(): boolean {
    return Atomics.load(this.#gate, 0) === GATE.serving;
  }

  /**
   * Ends the worker, which must have been dismissed. False if it has not left by the deadline, and
   * so may yet touch the world. It spins, since a page's main thread may not block.
   */
  close(deadline: number): boolean {
    this.#turnAway();
    while (this.isServing && performance.now() < deadline);
    const hasLeft = !this.isServing;
    this.#stopWaiting();
    this.#thread?.terminate();
    if (hasLeft) this.#shared.core.exports.block_release(this.#stack);
    return hasLeft;
  }

  /** False if the worker is already past the gate. */
  #turnAway(): boolean {
    return Atomics.compareExchange(this.#gate, 0, GATE.starting, GATE.closed) === GATE.starting;
  }

  #giveUp(): void {
    if (this.#turnAway()) this.#hear(`it did not start in ${START_MILLISECONDS / 1000} s`);
  }

  #hear(fault: unknown): void {
    this.#stopWaiting();
    this.#thread?.unref?.();
    if (fault === null) return;
    this.fault ??= workerFailed(fault);
    this.#turnAway();
    if (!this.isServing) this.#thread?.terminate();
  }

  #stopWaiting(): void {
    clearTimeout(this.#timer);
    this.#settle();
  }
}
