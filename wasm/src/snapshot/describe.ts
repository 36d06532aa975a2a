// A cast as plain values. Bodies and outlines name each other by their places in these lists.
import { Form } from '../plan/geometry.js';
import type { ChildFields, Outline } from '../plan/outline.js';
import type { Source } from '../plan/source.js';
import type { Body } from '../world/body.js';
import { roleOf, type Cast } from './cast.js';
import type { Marks } from './marks.js';

export type OutlineNote =
  | { key: string; source: Source }
  | { branches: { outline: number; fields: ChildFields; place: string }[] };

export type Description = ReturnType<typeof describe>;

export function describe(cast: Cast, marks: Marks) {
  const { bodies: departed, firstNewId } = cast.departures;
  // The living come first, then those that the next step's events may name.
  const roles = [...cast.bodies];
  const places = new Map(roles.map(({ body }, i) => [body, i]));
  const placeOf = (body: Body) => {
    if (!places.has(body)) places.set(body, roles.push({ ...roleOf(body), excluded: [] }) - 1);
    return places.get(body)!;
  };
  const departures = departed.map(({ body, pieces }) => ({
    body: placeOf(body),
    pieces: pieces?.map(placeOf),
  }));
  const outlines = new OutlineNotes();
  return {
    owner: marks.owner,
    bodies: roles.map(({ body, layout, properties, excluded }) => ({
      mark: marks.of(body),
      id: body.id,
      index: body.slot,
      generation: body.lastRecord.generation,
      outline: outlines.placeOf(layout.outline),
      properties,
      excluded: excluded?.map(placeOf),
    })),
    livingCount: cast.bodies.length,
    joints: cast.joints.map(({ joint, bodyA, bodyB }) => ({
      mark: marks.of(joint),
      handle: joint.link.handle,
      fields: { type: joint.type, name: joint.name, collideConnected: joint.collideConnected },
      bodyA: bodyA && placeOf(bodyA),
      bodyB: placeOf(bodyB),
    })),
    fields: cast.fields.map((field) => ({
      mark: marks.of(field),
      handle: field.handle,
      type: field.type,
    })),
    actors: [...cast.characters, ...cast.vehicles].map((actor) => ({
      mark: marks.of(actor),
      body: placeOf(actor.body),
      definition: actor.definition,
    })),
    outlines: outlines.notes,
    shapes: cast.shapes.map(([{ key }, handle]) => ({ key, handle })),
    named: [...cast.named],
    departures,
    firstNewId,
    nextBodyId: cast.nextBodyId,
    settings: cast.settings,
  };
}

/** Each once, and after those that it holds. */
class OutlineNotes {
  readonly notes: OutlineNote[] = [];
  readonly #places = new Map<Outline, number>();

  placeOf(outline: Outline): number {
    if (!this.#places.has(outline)) {
      const note = this.#noteOf(outline);
      this.#places.set(outline, this.notes.push(note) - 1);
    }
    return this.#places.get(outline)!;
  }

  #noteOf(outline: Outline): OutlineNote {
    if (outline instanceof Form) return { key: outline.key, source: outline.source };
    return {
      branches: outline.branches.map((each) => ({ ...each, outline: this.placeOf(each.outline) })),
    };
  }
}
