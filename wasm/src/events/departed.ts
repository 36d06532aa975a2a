import type { Handle } from '../core/exports.js';
import { LIMITS } from '../limits.js';
import type { Body } from '../world/body.js';

const keyOf = ({ index, generation }: Handle) => index + LIMITS.bodies * generation;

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
    else body.lastRecord.listeners?.clear();
  }

  get(handle: Handle): Body | undefined {
    const key = keyOf(handle);
    return this.#sinceStep.get(key) ?? this.#beforeStep.get(key);
  }

  noteStep(isListKept: boolean, nextBodyId: number): void {
    this.#firstNewId = nextBodyId;
    if (!isListKept && this.#beforeStep.size > 0) {
      for (const body of this.#beforeStep.values()) body.lastRecord.listeners?.clear();
      this.#beforeStep.clear();
    }
    if (this.#sinceStep.size === 0) return;
    for (const [key, body] of this.#sinceStep) this.#beforeStep.set(key, body);
    this.#sinceStep.clear();
  }
}
