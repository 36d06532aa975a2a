import type { Handle } from '../core/exports.js';
import { LIMITS } from '../limits.js';
import type { Body } from '../world/body.js';

const keyOf = ({ index, generation }: Handle) => index + LIMITS.bodies * generation;

/** What the next step's events need of `Departed`. */
export interface Departures {
  readonly bodies: readonly { body: Body; pieces: readonly Body[] | undefined }[];
  readonly firstNewId: number;
}

/**
 * Removed bodies that an event may yet name: in the present list, or in the next step's, which
 * ends their contacts. They are let go with the list that holds that step.
 */
export class Departed {
  readonly #sinceStep = new Map<number, Body>();
  readonly #beforeStep = new Map<number, Body>();
  /** Bodies from this id on have been in no step. */
  #firstNewId = 0;

  add(body: Body): void {
    const mayBeNamed = body.id < this.#firstNewId || body.lastRecord.pieces;
    if (mayBeNamed) this.#sinceStep.set(keyOf(body.lastRecord), body);
    else body.lastRecord.listeners?.setHeard(false);
  }

  get(handle: Handle): Body | undefined {
    const key = keyOf(handle);
    return this.#sinceStep.get(key) ?? this.#beforeStep.get(key);
  }

  save(): Departures {
    const bodies = [...this.#sinceStep.values()];
    return {
      bodies: bodies.map((body) => ({ body, pieces: body.lastRecord.pieces })),
      firstNewId: this.#firstNewId,
    };
  }

  clear(): void {
    for (const bodies of [this.#sinceStep, this.#beforeStep]) {
      for (const body of bodies.values()) body.lastRecord.listeners?.setHeard(false);
      bodies.clear();
    }
  }

  /** After `clear`. */
  load({ bodies, firstNewId }: Departures): void {
    this.#firstNewId = firstNewId;
    for (const { body, pieces } of bodies) {
      body.lastRecord.pieces = pieces;
      body.lastRecord.listeners?.setHeard(true);
      this.add(body);
    }
  }

  noteStep(isListKept: boolean, nextBodyId: number): void {
    this.#firstNewId = nextBodyId;
    if (!isListKept && this.#beforeStep.size > 0) {
      for (const body of this.#beforeStep.values()) body.lastRecord.listeners?.setHeard(false);
      this.#beforeStep.clear();
    }
    if (this.#sinceStep.size === 0) return;
    for (const [key, body] of this.#sinceStep) this.#beforeStep.set(key, body);
    this.#sinceStep.clear();
  }
}
