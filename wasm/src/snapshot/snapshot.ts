import { expectOk } from '../core/results.js';
import { CairnError, show } from '../errors.js';
import type { Settings } from '../world/settings.js';
import type { WorldState } from '../world/state.js';
import { readContents, writeContents } from './bytes.js';
import { recallCast, takeCast, type Cast } from './cast.js';
import { keeperOf, type HeldShapes } from './keeper.js';
import { copyIn, copyOut } from './transfer.js';

export interface Contents {
  readonly world: WorldState;
  readonly state: Uint8Array;
  readonly shapes: HeldShapes;
  readonly cast: Cast;
}

/** A world at one moment, for `world.restore`. It is garbage collected like any other object. */
export class Snapshot {
  /** The world's `stepCount` when it was taken. */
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

  /** All of it, shapes included, for `restore` in any world of this release. */
  toBytes(): Uint8Array {
    return writeContents(this.contents);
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

/** Returns the settings that the world then had. */
export function restore(world: WorldState, given: unknown): Settings {
  world.checkAlive();
  if (given instanceof Snapshot && given.contents.world === world) return enter(given.contents);
  const contents = readContents(world, bytesOf(given));
  try {
    return enter(contents);
  } finally {
    keeperOf(world).letGo(contents.shapes);
  }
}

function bytesOf(given: unknown): Uint8Array {
  if (given instanceof Snapshot) return given.toBytes();
  if (given instanceof ArrayBuffer) return new Uint8Array(given);
  if (ArrayBuffer.isView(given)) {
    return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  }
  throw new CairnError(
    'bad-value',
    `snapshot is ${show(given)}. Give what snapshot() returned, or what its toBytes() did.`,
  );
}

function enter({ world, state, shapes, cast }: Contents): Settings {
  const { core, pointer, buffers } = world;
  const result = copyIn(core, state, () => core.exports.state_read(pointer, shapes.pointer));
  buffers.noteNewBodies(); // The buffers may have moved even if it failed.
  expectOk(result, 'The snapshot');
  buffers.noteTime(1);
  world.dispatcher.dropEvents();
  recallCast(world, cast);
  return cast.settings;
}
