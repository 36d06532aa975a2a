// A snapshot as bytes: the core's state, the core's shapes, then the description of the handles.
import type { WorldState } from '../world/state.js';
import { describe, type Description } from './describe.js';
import { unwrap, wrap } from './envelope.js';
import { fromSections, toSections } from './json.js';
import { keeperOf } from './keeper.js';
import { recast } from './recast.js';
import type { Contents } from './snapshot.js';
import { allocate, copyIn, copyOut } from './transfer.js';

export function writeContents({ world, state, shapes, cast }: Contents): Uint8Array {
  const { core } = world;
  const built = allocate(core.exports.shapes_write(shapes.pointer, 1) >>> 0);
  copyOut(core, built, () => core.exports.shapes_write(shapes.pointer, 0));
  return wrap(core, [state, built, ...toSections(describe(cast, keeperOf(world).marks))]);
}

/** The caller lets go of the shapes. */
export function readContents(world: WorldState, bytes: Uint8Array): Contents {
  const { core } = world;
  const keeper = keeperOf(world);
  const [state, built, ...rest] = unwrap(core, bytes);
  const cast = recast(world, fromSections(rest) as Description, keeper.marks);
  const shapes = keeper.hold(copyIn(core, built!, () => core.exports.shapes_read()));
  return { world, state: state!, shapes, cast };
}
