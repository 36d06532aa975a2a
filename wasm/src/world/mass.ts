import * as v from 'valibot';
import { inertia as inertiaSchema, mass as massSchema } from '../format/bodies.js';
import { check, checkIsObject } from '../format/check.js';
import { copyFields, keysBut } from '../format/copy.js';
import { fields, rotation, vector } from '../format/values.js';
import { addScaled, toTriple, ZERO } from '../vectors.js';
import { amend, AT, callBody, callWithNumber, readState, typeOf, wrongType } from './body-calls.js';
import { redefine } from './redefine.js';
import type { BodyRecord } from './state.js';

const changesSchema = fields({
  /** kg */
  mass: v.nullish(massSchema),
  /** m, in the body's own frame. */
  centerOfMass: v.nullish(vector),
  /** kg m², about the centre of mass, along the principal axes. */
  inertia: v.nullish(inertiaSchema),
  /** Of those axes, in the body's own frame. */
  inertiaRotation: v.nullish(rotation),
});

const KEYS = keysBut(changesSchema.entries);

/** What is left out stays as it is. Null goes back to what the shape and its density give. */
export interface MassProperties extends v.InferInput<typeof changesSchema> {}

export function setMass(record: BodyRecord, mass: number): void {
  if (typeOf(record) !== 'dynamic') throw wrongType(record, 'setMass', 'dynamic');
  check(massSchema, mass, 'mass');
  const { properties, world } = record;
  const ratio = mass / readState(record)[AT.mass]!;
  callWithNumber(record, world.core.exports.body_set_mass, mass, 'mass');
  const inertia = properties.inertia && addScaled(ZERO, toTriple(properties.inertia), ratio);
  amend(record, { mass, ...(inertia && { inertia }) });
}

export function setMassProperties(record: BodyRecord, changes: MassProperties): void {
  checkIsObject(changes, 'properties');
  check(changesSchema, changes, 'properties');
  const merged = { ...record.properties };
  if (changes.inertia === null) delete merged.inertiaRotation;
  for (const [key, value] of Object.entries(copyFields(changes, KEYS))) {
    Object.assign(merged, { [key]: value ?? undefined });
  }
  redefine(record, merged);
}

/** Leaves the moments at 0 in the exchange, and their rotation at 3. */
export function readInertia(record: BodyRecord): Float64Array {
  const { core } = record.world;
  callBody(record, core.exports.body_read_inertia, 'The body');
  return core.exchange;
}
