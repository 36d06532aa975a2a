import { expectOk } from '../core/results.js';
import type { SharedCore } from './load.js';
import { LIMIT, MAX_THREADS, STARTING, type ThreadsReason } from './reason.js';
import { Seat } from './seat.js';

const LEAVE_MILLISECONDS = 2000; // A dismissed worker leaves as soon as it gets a core.

/** The workers of one world. The world can step at once: the tasks of an absent one are stolen. */
export class Crew {
  readonly #shared: SharedCore;
  readonly #wanted: number;
  readonly #jobs: number;
  readonly #seats: Seat[];

  /** `wanted` counts the calling thread, and is 2 or more. */
  constructor(shared: SharedCore, world: number, wanted: number) {
    const { exports } = shared.core;
    const count = Math.min(wanted, MAX_THREADS);
    expectOk(exports.world_set_threads(world, count), 'options.threads');
    this.#shared = shared;
    this.#wanted = wanted;
    this.#jobs = exports.world_jobs(world);
    this.#seats = Array.from({ length: count - 1 }, (_, i) => new Seat(shared, this.#jobs, i + 1));
  }

  /** With the calling thread. */
  get threads(): number {
    return this.#seats.reduce((count, seat) => count + Number(seat.isServing), 1);
  }

  get reason(): ThreadsReason | null {
    const fault = this.#seats.find((seat) => seat.fault)?.fault;
    if (fault) return fault;
    if (this.threads <= this.#seats.length) return STARTING;
    return this.#wanted > MAX_THREADS ? LIMIT : null;
  }

  /** Resolves once every worker serves or has failed. */
  async settled(): Promise<void> {
    await Promise.all(this.#seats.map((seat) => seat.settled));
  }

  /** Ends the workers. False if one may still touch the world, whose memory must then be kept. */
  dismiss(): boolean {
    this.#shared.core.exports.jobs_dismiss(this.#jobs);
    const deadline = performance.now() + LEAVE_MILLISECONDS;
    return this.#seats.map((seat) => seat.close(deadline)).every(Boolean);
  }
}
