import { expectOk } from '../core/results.js';
import { CairnError, show } from '../errors.js';
import type { Settings } from '../world/settings.js';
import type { WorldState } from '../world/state.js';
import { recallCast, takeCast, type Cast } from './cast.js';
import { Keeper, type HeldShapes } from './keeper.js';
import { copyIn, copyOut } from './transfer.js';

export interface Contents {
  readonly world: WorldState;
  readonly state: Uint8Array;
  readonly shapes: HeldShapes;
  readonly cast: Cast;
}

/** A world at one moment, for `world.restore`. It is garbage collected like any other object. */
export class Snapshot {
  /** The world's `stats.stepCount` when it was taken. */
  readonly stepCount: number;
  /** About how much memory it holds, without the shapes that it shares with its world. */
  readonly byteLength: number;
  #contents: Contents | undefined;

  /** @internal */
  constructor(world: WorldState, settings: Settings) {
    const { core, pointer } = world;
    const keeper = keeperOf(world);
    const state = keeper.takeBytes(core.exports.state_write(pointer, 1) >>> 0);
    const shapes = keeper.holdShapesOf(pointer);
    copyOut(core, state, () => core.exports.state_write(pointer, 0));
    this.#contents = { world, state, shapes, cast: takeCast(world, settings) };
    core.exports.world_read_stats(pointer);
    this.stepCount = core.exchange[0]!;
    this.byteLength = state.buffer.byteLength;
  }

  /** @internal */
  get contents(): Contents {
    const contents = this.#contents;
    if (!contents) {
      throw new CairnError('stale-handle', 'This snapshot was released. Take another.');
    }
    if (!contents.world.isDisposed) return contents;
    throw new CairnError(
      'disposed',
      "This snapshot's world was disposed, and its shapes with it. Call toBytes() before that.",
    );
  }

  /**
   * Gives its memory to the world's next snapshot, which is then quicker and makes no garbage. It
   * is never needed, and never throws.
   */
  release(): void {
    const contents = this.#contents;
    this.#contents = undefined;
    if (!contents || contents.world.isDisposed) return;
    const keeper = keeperOf(contents.world);
    keeper.letGo(contents.shapes);
    keeper.recycle(contents.state);
  }
}

function keeperOf(world: WorldState): Keeper {
  return (world.keeper ??= new Keeper(world.core));
}

/** Returns the settings that the world then had. */
export function restore(world: WorldState, given: unknown): Settings {
  world.checkAlive();
  if (!(given instanceof Snapshot)) {
    throw new CairnError('bad-value', `snapshot is ${show(given)}. Give one from snapshot().`);
  }
  const { state, shapes, cast } = given.contents;
  restoreCore(world, state, shapes);
  recallCast(world, cast);
  return cast.settings;
}

function restoreCore(world: WorldState, state: Uint8Array, shapes: HeldShapes): void {
  const { core, pointer, buffers } = world;
  const result = copyIn(core, state, () => core.exports.state_read(pointer, shapes.pointer));
  buffers.noteNewBodies(); // They may have moved even if it failed.
  expectOk(result, 'The snapshot');
  buffers.noteTime(1);
  world.dispatcher.dropEvents();
}
