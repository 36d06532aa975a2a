import type { Core } from '../core/core.js';
import { failure, NO_MEMORY } from '../core/results.js';
import type { WorldState } from '../world/state.js';
import { Marks } from './marks.js';
import { allocate } from './transfer.js';

/** The shapes that a world had at some time, which the core keeps for so many snapshots. */
export interface HeldShapes {
  readonly pointer: number;
  users: number;
}

/** The memory of a world's snapshots. What they hold in the core goes with the world at the latest. */
export class Keeper {
  readonly marks = new Marks();
  readonly #core: Core;
  readonly #pointers = new Set<number>();
  readonly #registry = new FinalizationRegistry((pointer: number) => this.#free(pointer));
  #latest: WeakRef<HeldShapes> | undefined;
  #spare: ArrayBufferLike | undefined;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Snapshots share one set for as long as the world gains and loses no shape. */
  holdShapesOf(world: number): HeldShapes {
    const latest = this.#latest?.deref();
    const known = latest?.users ? latest.pointer : 0;
    const pointer = this.#core.exports.shapes_take(world, known);
    if (known === 0 || pointer !== known) return this.hold(pointer);
    latest!.users++;
    return latest!;
  }

  hold(pointer: number): HeldShapes {
    if (pointer === 0) throw failure(NO_MEMORY, 'The snapshot');
    const held = { pointer, users: 1 };
    this.#pointers.add(pointer);
    this.#registry.register(held, pointer, held);
    this.#latest = new WeakRef(held);
    return held;
  }

  letGo(held: HeldShapes): void {
    if (--held.users > 0) return;
    this.#registry.unregister(held);
    this.#free(held.pointer);
  }

  /** Not cleared. A new one has room to spare, so that it can serve again as contacts come and go. */
  takeBytes(size: number): Uint8Array {
    const spare = this.#spare;
    this.#spare = undefined;
    const fits = spare && spare.byteLength >= size && spare.byteLength <= 2 * size;
    return new Uint8Array(fits ? spare : allocate(size + (size >>> 4)).buffer, 0, size);
  }

  recycle(bytes: Uint8Array): void {
    this.#spare = bytes.buffer;
  }

  dispose(): void {
    for (const pointer of this.#pointers) this.#free(pointer);
    this.#spare = undefined;
  }

  #free(pointer: number): void {
    if (this.#pointers.delete(pointer)) this.#core.exports.shapes_release(pointer);
  }
}

export function keeperOf(world: WorldState): Keeper {
  return (world.keeper ??= new Keeper(world.core));
}
