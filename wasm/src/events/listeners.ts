import { CairnError, show } from '../errors.js';
import { check } from '../format/check.js';
import { oneOf } from '../format/values.js';
import { EVENT_TYPES, type EventType } from './types.js';

const eventType = oneOf(EVENT_TYPES);

type Handler = (event: never) => void;

/** Counts the handlers of a world and of all its bodies. */
export interface Tally {
  count: number;
}

/** The handlers of a world, or of one body. Each is held once for a type. */
export class Listeners {
  readonly #byType = new Map<EventType, Set<Handler>>();
  readonly #tally: Tally;
  #isHeard = true;

  constructor(tally: Tally) {
    this.#tally = tally;
  }

  /** Returns a function that takes it away again. */
  add(type: EventType, handler: Handler): () => void {
    checkSubscription(type, handler);
    const handlers = this.#byType.get(type) ?? new Set();
    if (!handlers.has(handler)) this.#tally.count++;
    this.#byType.set(type, handlers.add(handler));
    return () => this.delete(type, handler);
  }

  delete(type: EventType, handler: Handler): void {
    checkSubscription(type, handler);
    const handlers = this.#byType.get(type);
    if (handlers?.delete(handler) && this.#isHeard) this.#tally.count--;
  }

  /** Those of a removed body fall silent, but stay with it, since `restore` may bring it back. */
  setHeard(isHeard: boolean): void {
    if (isHeard === this.#isHeard) return;
    this.#isHeard = isHeard;
    for (const { size } of this.#byType.values()) this.#tally.count += isHeard ? size : -size;
  }

  has(type: EventType): boolean {
    return this.#isHeard && (this.#byType.get(type)?.size ?? 0) > 0;
  }

  /** One that is added on the way waits for the next event. One that is taken away is skipped. */
  *each(type: EventType): Iterable<Handler> {
    const handlers = this.#byType.get(type);
    for (const handler of Array.from(handlers ?? [])) if (handlers!.has(handler)) yield handler;
  }
}

export function checkSubscription(type: unknown, handler: unknown): void {
  check(eventType, type, 'type');
  if (typeof handler === 'function') return;
  throw new CairnError('bad-value', `handler is ${show(handler)}. Give a function.`);
}
