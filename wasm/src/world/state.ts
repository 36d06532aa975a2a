import type { Actor } from '../actors/actor.js';
import type { Character } from '../actors/character.js';
import type { Vehicle } from '../actors/vehicle.js';
import type { Core } from '../core/core.js';
import type { Handle } from '../core/exports.js';
import { expectOk, failure, NO_MEMORY } from '../core/results.js';
import { CairnError } from '../errors.js';
import { Departed } from '../events/departed.js';
import { Dispatcher } from '../events/dispatcher.js';
import type { Listeners } from '../events/listeners.js';
import type { Field } from '../forces/field.js';
import type { BodyProperties } from '../format/bodies.js';
import type { Joint } from '../joints/handles.js';
import type { Layout } from '../plan/layout.js';
import type { ShapeLibrary } from '../plan/shape-library.js';
import type { Keeper } from '../snapshot/keeper.js';
import type { Crew } from '../threads/crew.js';
import type { ThreadsReason } from '../threads/reason.js';
import { Body } from './body.js';
import { Buffers } from './buffers.js';
import { Roster } from './roster.js';
import { Stopwatch } from './stopwatch.js';

export interface BodyRecord extends Handle {
  readonly world: WorldState;
  readonly id: number;
  layout: Layout;
  /** Snapshots share them, so change them only by `amend`. */
  properties: Readonly<BodyProperties>;
  revision: number;
  listeners: Listeners | undefined;
  joints: Set<Joint> | undefined;
  /** The bodies that it never meets. */
  excluded: Set<Body> | undefined;
  /** What took its place, once it has come apart. */
  pieces: readonly Body[] | undefined;
  /** The character or vehicle that it is. */
  actor?: Actor | undefined;
  isRemoved: boolean;
}

export function createRecord(
  world: WorldState,
  id: number,
  { index, generation }: Handle,
  properties: BodyProperties,
  layout: Layout,
): BodyRecord {
  return {
    world,
    id,
    index,
    generation,
    layout,
    properties,
    revision: 0,
    listeners: undefined,
    joints: undefined,
    excluded: undefined,
    pieces: undefined,
    actor: undefined,
    isRemoved: false,
  };
}

/** What a world and its handles share. Whatever can change here is saved in snapshot/cast.ts. */
export class WorldState {
  readonly core: Core;
  readonly library: ShapeLibrary;
  readonly buffers: Buffers;
  readonly bodies = new Roster<Body>();
  readonly joints = new Roster<Joint>();
  readonly fields = new Roster<Field>();
  readonly characters = new Roster<Character>();
  readonly vehicles = new Roster<Vehicle>();
  readonly bodiesBySlot: (Body | undefined)[] = [];
  readonly jointsBySlot: (Joint | undefined)[] = [];
  readonly stopwatch = new Stopwatch();
  readonly departed = new Departed();
  readonly dispatcher: Dispatcher = new Dispatcher(this);
  nextBodyId = 0;
  revision = 0;
  /** Grows with each change to a body's record that `revision` does not count. */
  amendments = 0;
  keeper: Keeper | undefined;
  crew: Crew | undefined;
  /** Why there is no crew, though one was asked for. */
  noCrewReason: ThreadsReason | null = null;
  #pointer: number;

  constructor(core: Core, library: ShapeLibrary) {
    this.#pointer = core.exports.world_create();
    if (this.#pointer === 0) throw failure(NO_MEMORY, 'A new world');
    this.core = core;
    this.library = library;
    this.buffers = new Buffers(core);
  }

  get isDisposed(): boolean {
    return this.#pointer === 0;
  }

  /** The address of the core's world, as the signed integer that WebAssembly takes. */
  get pointer(): number {
    this.checkAlive();
    return this.#pointer;
  }

  checkAlive(): void {
    if (this.#pointer !== 0) return;
    throw new CairnError(
      'disposed',
      'This world was disposed, and its bodies and joints with it. Create a new world.',
    );
  }

  /** Makes the handle of a body that the core has. It keeps `properties`. */
  enrol(handle: Handle, properties: BodyProperties, layout: Layout): Body {
    const body = new Body(createRecord(this, this.nextBodyId++, handle, properties, layout));
    body.record.revision = ++this.revision;
    for (const { geometry } of layout.parts) this.library.addUser(geometry);
    this.bodies.add(body);
    this.bodiesBySlot[handle.index] = body;
    return body;
  }

  releaseShapes(layout: Layout): void {
    for (const { geometry } of layout.parts) {
      // A piece's has no handle, since the core frees it by itself.
      if (this.library.removeUser(geometry) && geometry.handle) this.releaseShape(geometry.handle);
    }
  }

  releaseShape({ index, generation }: Handle): void {
    expectOk(this.core.exports.shape_release(this.pointer, index, generation), 'A shape');
  }

  dispose(): void {
    if (this.#pointer === 0) return;
    if (this.crew?.dismiss() ?? true) this.core.exports.world_destroy(this.#pointer);
    this.keeper?.dispose();
    this.#pointer = 0;
  }
}
