// Calls into the core on behalf of a body that is still in its world.
import type { BodyCall } from '../core/exports.js';
import { expectOk } from '../core/results.js';
import { CairnError, show } from '../errors.js';
import type { BodyProperties, BodyType } from '../format/bodies.js';
import type { VectorInput } from '../vectors.js';
import { MOTION, putVector } from './exchange.js';
import type { BodyRecord } from './state.js';

/** Where `body_read_state` leaves each value. */
export const AT = {
  position: 0,
  center: 3,
  rotation: 6,
  velocity: 10,
  angularVelocity: 13,
  mass: 16,
  sleeping: 17,
  enabled: 18,
};

export function callBody(
  { world, index, generation }: BodyRecord,
  call: BodyCall,
  place: string,
): void {
  expectOk(call(world.pointer, index, generation), place);
}

export function callWithVector(
  record: BodyRecord,
  call: BodyCall,
  vector: VectorInput,
  place: string,
  kind = MOTION,
): void {
  putVector(record.world.core.exchange, 0, vector, place, kind);
  callBody(record, call, place);
}

export function callWithNumber(
  record: BodyRecord,
  call: BodyCall,
  value: number,
  place: string,
): void {
  record.world.core.exchange[0] = value;
  callBody(record, call, place);
}

export function readState(record: BodyRecord): Float64Array {
  const { core } = record.world;
  callBody(record, core.exports.body_read_state, 'The body');
  return core.exchange;
}

export function amend(record: BodyRecord, changes: BodyProperties): void {
  record.properties = { ...record.properties, ...changes };
  record.world.amendments++;
}

export function typeOf({ properties }: BodyRecord): BodyType {
  return properties.type ?? 'dynamic';
}

export function labelOf({ id, properties: { name } }: BodyRecord): string {
  return name === undefined ? `Body ${id}` : `Body ${id} (${show(name)})`;
}

export function wrongType(record: BodyRecord, method: string, wanted: BodyType): CairnError {
  return new CairnError(
    'wrong-body-type',
    `${labelOf(record)} is ${typeOf(record)}, so ${method} does not apply. ` +
      `Create it with type: '${wanted}', or call setType.`,
  );
}
