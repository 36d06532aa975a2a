import type { Joint } from '../joints/handles.js';
import type { Vector } from '../vectors.js';
import type { Body } from '../world/body.js';

/** In the order of the core's `cairn_event_type`. */
export const EVENT_TYPES = [
  'contactBegin',
  'contactEnd',
  'hit',
  'sensorEnter',
  'sensorExit',
  'sleep',
  'wake',
  'jointBreak',
  'fracture',
] as const;

export type EventType = (typeof EVENT_TYPES)[number];

interface Stamp<Type extends EventType> {
  readonly type: Type;
  /** `stats.stepCount` after the step that it came with. */
  readonly step: number;
}

interface Impact {
  /** m */
  readonly point: Readonly<Vector>;
  /** From body A to body B. In a body's own event, the way that the other pushes it. */
  readonly normal: Readonly<Vector>;
  /** N s, along the normal, over the step. */
  readonly impulse: number;
  /** m/s, at which they closed. */
  readonly speed: number;
}

interface Pair {
  /** The one with the lower slot. */
  readonly bodyA: Body;
  readonly bodyB: Body;
  /** Indices into each body's `colliders`. */
  readonly childA: number;
  readonly childB: number;
}

interface Overlap {
  /** The body that has the sensor. */
  readonly sensor: Body;
  /** The body that entered or left it. */
  readonly body: Body;
  /** Indices into each one's `colliders`. */
  readonly sensorChild: number;
  readonly child: number;
}

/** What `world.on` gives a handler, by type. Any body in it may have been removed since. */
export interface WorldEventMap {
  contactBegin: Stamp<'contactBegin'> & Pair & Impact;
  contactEnd: Stamp<'contactEnd'> & Pair;
  /** The two met faster than the world's `hitSpeed`, touching before or not. */
  hit: Stamp<'hit'> & Pair & Impact;
  sensorEnter: Stamp<'sensorEnter'> & Overlap;
  sensorExit: Stamp<'sensorExit'> & Overlap;
  sleep: Stamp<'sleep'> & { readonly body: Body };
  wake: Stamp<'wake'> & { readonly body: Body };
  /** The joint is gone. It broke under this force (N) and torque (N m). */
  jointBreak: Stamp<'jointBreak'> & {
    readonly joint: Joint;
    readonly force: number;
    readonly torque: number;
  };
  /** The body was cut or shattered, and is gone. */
  fracture: Stamp<'fracture'> & { readonly body: Body; readonly pieces: readonly Body[] };
}

export type WorldEvent = WorldEventMap[EventType];

interface Meeting {
  /** The one whose handler this is. */
  readonly body: Body;
  readonly other: Body;
  /** Indices into each one's `colliders`. */
  readonly child: number;
  readonly otherChild: number;
}

interface Sensing extends Meeting {
  /** Whether `body` has the sensor, and `other` entered or left it. */
  readonly isSensor: boolean;
}

/** What `body.on` gives a handler, by type: the world's events, told from that body's side. */
export interface BodyEventMap {
  contactBegin: Stamp<'contactBegin'> & Meeting & Impact;
  contactEnd: Stamp<'contactEnd'> & Meeting;
  hit: Stamp<'hit'> & Meeting & Impact;
  sensorEnter: Stamp<'sensorEnter'> & Sensing;
  sensorExit: Stamp<'sensorExit'> & Sensing;
  sleep: WorldEventMap['sleep'];
  wake: WorldEventMap['wake'];
  jointBreak: WorldEventMap['jointBreak'];
  fracture: WorldEventMap['fracture'];
}

export type BodyEvent = BodyEventMap[EventType];
