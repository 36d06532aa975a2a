import { CairnError } from '../errors.js';
import { check } from '../format/check.js';
import { NO_ROTATION, ZERO } from '../vectors.js';
import { Body } from '../world/body.js';
import { putRotation, putVector } from '../world/exchange.js';
import type { BodyRecord } from '../world/state.js';
import type { Desk } from './desk.js';
import { recordOf } from './filter.js';
import { body as bodySchema, type Probe } from './schemas.js';

/** The names of a probe and its keys in messages, made once. */
export interface ProbePlaces {
  readonly whole: string;
  readonly body: string;
  readonly point: string;
  readonly position: string;
  readonly rotation: string;
}

export function probePlaces(whole: string): ProbePlaces {
  const [body, point, position, rotation] = ['body', 'point', 'position', 'rotation'].map(
    (key) => `${whole}.${key}`,
  ) as [string, string, string, string];
  return { whole, body, point, position, rotation };
}

function checkIsOneThing(probe: Probe, place: string): void {
  const { shape, body, point, position, rotation, scale } = probe;
  const count = +(shape !== undefined) + +(body !== undefined) + +(point !== undefined);
  if (count !== 1) {
    throw new CairnError(
      count === 0 ? 'missing-value' : 'bad-value',
      `${place} has ${count} of shape, body and point. Give exactly one.`,
    );
  }
  if (scale !== undefined && shape === undefined) {
    throw new CairnError('bad-value', `${place}.scale applies only to a shape. Leave it out.`);
  }
  if (point !== undefined && (position !== undefined || rotation !== undefined)) {
    throw new CairnError('bad-value', `${place} is a point, so leave out position and rotation.`);
  }
}

/** Sets the desk's first probe, or its second. It uses the exchange. */
export function putProbe(desk: Desk, probe: Probe, places: ProbePlaces, isSecond = 0): void {
  const { pointer } = desk;
  checkIsOneThing(probe, places.whole);
  const { shape, body, point } = probe;
  let { position, rotation } = probe;
  const isMoved = body === undefined || position !== undefined || rotation !== undefined;
  let record: BodyRecord | undefined;
  if (shape !== undefined) {
    record = desk.shapes.bodyOf(shape, probe.scale, places.whole).record;
  } else if (body !== undefined) {
    if (!(body instanceof Body)) check(bodySchema, body, places.body);
    record = recordOf(desk, body, places.body);
    if (isMoved && position === undefined) position = body.getPosition();
    if (isMoved && rotation === undefined) rotation = body.getRotation();
  }

  const { exchange, exports } = desk.world.core;
  putRotation(exchange, rotation === undefined ? NO_ROTATION : rotation, places.rotation);
  if (point !== undefined) putVector(exchange, 4, point, places.point);
  else putVector(exchange, 4, position === undefined ? ZERO : position, places.position);
  const home = record?.world.pointer ?? 0;
  const [index, generation] = [record?.index ?? 0, record?.generation ?? 0];
  exports.desk_set_probe(pointer, isSecond, home, index, generation, +isMoved);
}
