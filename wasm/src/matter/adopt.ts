// Makes the handles of the pieces that the core has made.
import type { Handle } from '../core/exports.js';
import { AT, readBody, readWord } from '../events/fields.js';
import type { WorldEvent } from '../events/types.js';
import type { BodyProperties } from '../format/bodies.js';
import type { SimpleShape } from '../format/shapes.js';
import { adoptJoint } from '../joints/handles.js';
import { ShapeResolver } from '../plan/shape-resolver.js';
import { amend, readState, AT as STATE } from '../world/body-calls.js';
import type { Body } from '../world/body.js';
import type { WorldState } from '../world/state.js';

/** Of the core's `cairn_shape_type`. */
const BOX = 2;
const HULL = 3;

/** A `cairn_piece` starts with three handles. */
const PIECE_WORDS = 8;

/** Catches up with every body that has come apart in the core, and is still whole here. */
export function adoptPieces(world: WorldState): void {
  const { core, pointer } = world;
  core.exports.world_read_pieces(pointer);
  const [address, count = 0] = core.exchange;
  const words = new Uint32Array(core.buffer, address, PIECE_WORDS * count);
  const handleAt = (piece: number, field: number): Handle => ({
    index: words[PIECE_WORDS * piece + 2 * field]!,
    generation: words[PIECE_WORDS * piece + 2 * field + 1]!,
  });
  const wholeOf = (piece: number) => {
    const { index, generation } = handleAt(piece, 0);
    const body = world.bodiesBySlot[index];
    return body?.record.generation === generation ? body : undefined;
  };
  let next = count;
  while (next > 0 && wholeOf(next - 1)) next--;
  while (next < count) {
    const whole = wholeOf(next)!;
    const pieces: Body[] = [];
    for (; next < count && wholeOf(next) === whole; next++) {
      const [bodyA, bodyB] = [pieces.at(-1), adoptPiece(whole, handleAt(next, 1))];
      const joint = handleAt(next, 2);
      if (joint.generation > 0) adoptJoint(world, joint, { type: 'sixAxis', bodyA, bodyB });
      pieces.push(bodyB);
    }
    whole.record.pieces = Object.freeze(pieces);
    handOnJoints(whole);
    whole.forget();
    world.buffers.noteNewBodies();
  }
}

/** The core sends an event for each piece. The first stands for them all. */
export function catchUpWithFracture(
  world: WorldState,
  view: DataView,
  start: number,
): WorldEvent | undefined {
  if (readWord(view, start + AT.childB) > 0) return undefined;
  const body = readBody(world, view, start + AT.bodyA)!;
  adoptPieces(world);
  return { type: 'fracture', step: readWord(view, start + AT.step), body, pieces: body.pieces };
}

/** The core owns its shape, so the geometry here has no handle until something else needs one. */
function adoptPiece(whole: Body, handle: Handle): Body {
  const { world, properties, layout: old, excluded } = whole.record;
  const inherited: BodyProperties = { ...properties, ...old.parts[0]!.own };
  for (const key of ['type', 'scale', 'centerOfMass', 'inertia', 'inertiaRotation'] as const) {
    delete inherited[key];
  }
  const shape = readShape(world, handle);
  const layout = new ShapeResolver(world.library).layoutOf(shape, undefined, 'A piece');
  const piece = world.enrol(handle, inherited, layout);
  const { record } = piece;
  amend(record, { mass: readState(record)[STATE.mass]! });
  record.excluded = excluded && new Set(excluded);
  for (const other of excluded ?? []) other.record.excluded!.add(piece);
  return piece;
}

function readShape({ core, pointer }: WorldState, { index, generation }: Handle): SimpleShape {
  core.exports.body_read_piece_shape(pointer, index, generation);
  const [type, x = 0, y = 0, z = 0, radiusBottom, radiusTop, height = 0, address, count = 0] =
    core.exchange;
  if (type === BOX) return { type: 'box', size: [x, y, z] };
  if (type !== HULL) return { type: 'cylinder', radiusBottom, radiusTop, height };
  return { type: 'hull', points: new Float32Array(core.buffer, address, 3 * count) };
}

function handOnJoints(whole: Body): void {
  const { record } = whole;
  const { core, pointer, bodiesBySlot } = record.world;
  for (const joint of record.joints ?? []) {
    const { index, generation } = joint.link.handle;
    core.exports.joint_read_bodies(pointer, index, generation);
    const isA = joint.bodyA === whole;
    const heir = bodiesBySlot[core.exchange[isA ? 0 : 1]!]!;
    Object.assign(joint, { [isA ? 'bodyA' : 'bodyB']: heir });
    (heir.record.joints ??= new Set()).add(joint);
  }
  record.joints = undefined;
}
