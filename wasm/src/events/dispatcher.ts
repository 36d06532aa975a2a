import { CairnError } from '../errors.js';
import type { WorldState } from '../world/state.js';
import { EventList } from './list.js';
import { Listeners, type Tally } from './listeners.js';
import { seenBy } from './sides.js';
import type { BodyEvent, WorldEvent } from './types.js';

const NONE: readonly WorldEvent[] = Object.freeze([]);

/**
 * Gives a world's events to its handlers. One list serves a whole call of `step` or `advance`. A
 * step that a handler takes only adds to it, so events stay in order, and handlers never nest.
 */
export class Dispatcher {
  readonly tally: Tally = { count: 0 };
  readonly listeners = new Listeners(this.tally);
  /** Whether the latest call has taken a step. Until then the core's list is an older call's. */
  hasStepped = false;
  readonly #world: WorldState;
  readonly #list: EventList;
  /** Of calls under way. */
  #depth = 0;
  #isDelivering = false;
  /** The first event that no handler has been offered. */
  #next = 0;
  #errors: Set<unknown> | undefined;
  #isLossReported = false;

  constructor(world: WorldState) {
    this.#world = world;
    this.#list = new EventList(world);
  }

  get events(): readonly WorldEvent[] {
    this.#list.locate();
    if (!this.hasStepped) return NONE;
    if (this.#list.isIncomplete) throw lossError();
    return this.#list.all();
  }

  /** To be matched by `end` or `fail`. */
  begin(): void {
    if (this.#depth++ > 0) return;
    this.hasStepped = false;
    this.#isLossReported = false;
  }

  /** The outermost call throws what handlers threw. */
  end(): void {
    if (--this.#depth > 0 || !this.#errors) return;
    const errors = [...this.#errors];
    this.#errors = undefined;
    if (errors.length === 1) throw errors[0];
    const first = errors[0] instanceof Error ? errors[0].message : 'see errors';
    throw new AggregateError(errors, `Handlers threw ${errors.length} errors. The first: ${first}`);
  }

  /** Ends a call that itself threw. */
  fail(error: unknown): never {
    if (this.#depth === 1) this.#noteError(error);
    this.end();
    throw error;
  }

  /** For when a restore has emptied the core's list. Those not yet delivered never happened. */
  dropEvents(): void {
    this.hasStepped = false;
    this.#next = 0;
  }

  /** A handler hears nothing of the steps from before it subscribed. */
  beforeStep(): void {
    if (this.tally.count === 0 || this.#isDelivering) return;
    if (this.hasStepped) this.#list.locate();
    this.#next = this.hasStepped ? this.#list.count : 0;
  }

  afterStep(): void {
    const world = this.#world;
    world.departed.noteStep(this.hasStepped, world.nextBodyId);
    this.#list.noteStep(this.hasStepped);
    this.hasStepped = true;
    if (this.tally.count === 0 || this.#isDelivering) return;
    this.#isDelivering = true;
    try {
      this.#deliver();
    } finally {
      this.#isDelivering = false;
    }
  }

  #deliver(): void {
    const list = this.#list;
    list.locate();
    while (this.#next < list.count) {
      if (!this.#offer(this.#next++)) continue;
      if (this.#world.isDisposed) return;
      list.locate();
    }
    if (!list.isIncomplete || this.#isLossReported) return;
    this.#isLossReported = true;
    this.#noteError(lossError());
  }

  /** To the world's handlers, then to each body's. Returns whether any was listening. */
  #offer(index: number): boolean {
    const list = this.#list;
    const type = list.typeAt(index);
    const bodyA = list.bodyAt(index, 'bodyA');
    const bodyB = list.bodyAt(index, 'bodyB');
    const ofA = bodyA?.lastRecord.listeners;
    const ofB = bodyB?.lastRecord.listeners;
    const isWanted = this.listeners.has(type) || ofA?.has(type) || ofB?.has(type);
    const event = isWanted && list.at(index);
    if (!event) return false;
    this.#tell(this.listeners, event);
    if (ofA?.has(type)) this.#tell(ofA, seenBy(bodyA!, event));
    if (ofB?.has(type)) this.#tell(ofB, seenBy(bodyB!, event));
    return true;
  }

  #tell(listeners: Listeners, event: WorldEvent | BodyEvent): void {
    for (const handler of listeners.each(event.type)) {
      if (this.#world.isDisposed) return;
      try {
        handler(event as never);
      } catch (error) {
        this.#noteError(error);
      }
    }
  }

  #noteError(error: unknown): void {
    (this.#errors ??= new Set()).add(error);
  }
}

function lossError(): CairnError {
  return new CairnError(
    'out-of-memory',
    'The step was taken, but memory ran out for some of its events, which are lost. ' +
      'Ask getContacts() what touches now, and dispose of unused worlds or use less.',
  );
}
