// Makes a cast from its description, with as many of the world's own handles as are the same
// things. It changes nothing in the world.
import { createActor } from '../actors/adopt.js';
import { Character } from '../actors/character.js';
import { Vehicle } from '../actors/vehicle.js';
import type { Handle } from '../core/exports.js';
import { Field } from '../forces/field.js';
import { createJoint } from '../joints/handles.js';
import { Form } from '../plan/geometry.js';
import type { Layout } from '../plan/layout.js';
import { createCompound, type Outline } from '../plan/outline.js';
import { ShapeLibrary } from '../plan/shape-library.js';
import { ShapeResolver } from '../plan/shape-resolver.js';
import { Body } from '../world/body.js';
import { createRecord, type WorldState } from '../world/state.js';
import type { Cast } from './cast.js';
import type { Description, OutlineNote } from './describe.js';
import type { Marks } from './marks.js';

/** In the world that wrote them, marks decide. In another, a handle that is alike is kept. */
type Choose = <Kind extends object>(
  mark: number,
  alike: Kind | undefined | false,
  make: () => Kind,
) => Kind;

const areSame = (a: Handle, b: Handle) => a.index === b.index && a.generation === b.generation;

export function recast(world: WorldState, notes: Description, marks: Marks): Cast {
  const choose: Choose = (mark, alike, make) =>
    notes.owner === marks.owner ? marks.find(mark, make) : alike || make();
  const layouts = readLayouts(notes);
  const bodies = notes.bodies.map((note, i) => findBody(world, note, layouts[i]!, choose));
  const bodyAt = (place: number) => bodies[place]!;
  const actors = notes.actors.map((note) => findActor(bodyAt(note.body), note, choose));
  const actorOf = new Map(actors.map((actor) => [actor.body, actor]));
  const living = notes.bodies.slice(0, notes.livingCount).map(({ properties, excluded }, i) => ({
    body: bodyAt(i),
    layout: layouts[i]!,
    properties,
    revision: 0,
    actor: actorOf.get(bodyAt(i)),
    excluded: excluded?.map(bodyAt),
  }));
  const handles = new Map(notes.shapes.map(({ key, handle }) => [key, handle]));
  const geometries = living.flatMap(({ layout }) => layout.parts.map((part) => part.geometry));
  return {
    bodies: living,
    joints: notes.joints.map((note) => findJoint(world, note, bodies, choose)),
    fields: notes.fields.map((note) => findField(world, note, choose)),
    characters: actors.filter((actor) => actor instanceof Character),
    vehicles: actors.filter((actor) => actor instanceof Vehicle),
    shapes: geometries.map((geometry) => [geometry, handles.get(geometry.key)]),
    named: new Map(notes.named),
    departures: {
      bodies: notes.departures.map(({ body, pieces }) => ({
        body: bodyAt(body),
        pieces: pieces && Object.freeze(pieces.map(bodyAt)),
      })),
      firstNewId: notes.firstNewId,
    },
    nextBodyId: notes.nextBodyId,
    settings: notes.settings,
  };
}

function readLayouts({ outlines: notes, bodies }: Description): Layout[] {
  const outlines: Outline[] = [];
  const read = (note: OutlineNote) =>
    'key' in note
      ? new Form(note.key, note.source)
      : createCompound(
          note.branches.map((each) => ({ ...each, outline: outlines[each.outline]! })),
        );
  for (const note of notes) outlines.push(read(note));
  const resolver = new ShapeResolver(new ShapeLibrary());
  return bodies.map((body) =>
    resolver.layOut(outlines[body.outline]!, body.properties.scale, 'shape'),
  );
}

function findBody(
  world: WorldState,
  note: Description['bodies'][number],
  layout: Layout,
  choose: Choose,
): Body {
  const { id, properties } = note;
  const own = world.bodiesBySlot[note.index];
  const isAlike =
    own?.id === id &&
    areSame(own.record, note) &&
    own.name === properties.name &&
    own.color === properties.color &&
    (own.name !== undefined || keyOf(own.record.layout) === keyOf(layout));
  const make = () =>
    new Body({ ...createRecord(world, id, note, properties, layout), isRemoved: true });
  return choose(note.mark, isAlike && own, make);
}

const keyOf = ({ parts }: Layout) => parts.map(({ geometry }) => geometry.form.key).join(' ');

function findActor(
  body: Body,
  { mark, definition }: Description['actors'][number],
  choose: Choose,
) {
  const own = body.lastRecord.actor as Character | Vehicle | undefined;
  const isAlike = JSON.stringify(own?.definition) === JSON.stringify(definition);
  return choose(mark, isAlike && own, () => createActor(body, definition));
}

function findJoint(
  world: WorldState,
  note: Description['joints'][number],
  bodies: readonly Body[],
  choose: Choose,
) {
  const { handle, fields } = note;
  const ends = { bodyA: bodies[note.bodyA ?? -1], bodyB: bodies[note.bodyB]! };
  const all = { ...fields, name: fields.name, ...ends };
  const own = world.jointsBySlot[handle.index];
  const isAlike =
    own &&
    areSame(own.link.handle, handle) &&
    Object.entries(all).every(([key, value]) => own[key as keyof typeof all] === value);
  return {
    joint: choose(note.mark, isAlike && own, () => createJoint(world, handle, all)),
    ...ends,
  };
}

function findField(world: WorldState, note: Description['fields'][number], choose: Choose): Field {
  const { mark, handle, type } = note;
  const own = world.fields.list.find((each) => each.type === type && areSame(each.handle, handle));
  return choose(mark, own, () => new Field(world, handle, type));
}
