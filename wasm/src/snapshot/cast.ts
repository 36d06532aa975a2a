// The handles that a world had at one moment, and what each then knew beside the core's state.
import type { Character } from '../actors/character.js';
import type { Vehicle } from '../actors/vehicle.js';
import type { Handle } from '../core/exports.js';
import type { Departures } from '../events/departed.js';
import type { Field } from '../forces/field.js';
import type { Shape } from '../format/shapes.js';
import { enlistJoint, type Joint } from '../joints/handles.js';
import type { Geometry } from '../plan/geometry.js';
import type { Body } from '../world/body.js';
import type { Settings } from '../world/settings.js';
import type { BodyRecord, WorldState } from '../world/state.js';

export interface BodyRole extends Pick<BodyRecord, 'layout' | 'properties' | 'revision' | 'actor'> {
  readonly body: Body;
  readonly excluded: readonly Body[] | undefined;
}

export interface JointRole extends Pick<Joint, 'bodyA' | 'bodyB'> {
  readonly joint: Joint;
}

export interface Cast {
  readonly bodies: readonly BodyRole[];
  readonly joints: readonly JointRole[];
  readonly fields: readonly Field[];
  readonly characters: readonly Character[];
  readonly vehicles: readonly Vehicle[];
  readonly shapes: readonly (readonly [Geometry, Handle | undefined])[];
  readonly named: ReadonlyMap<string, Shape>;
  readonly departures: Departures;
  readonly nextBodyId: number;
  readonly settings: Settings;
}

export function roleOf(body: Body): BodyRole {
  const { layout, properties, revision, actor, excluded } = body.lastRecord;
  return { body, layout, properties, revision, actor, excluded: excluded && [...excluded] };
}

/** Each world's latest roles. Most steps change no record, and then cost nothing for each body. */
const LATEST = new WeakMap<WorldState, { roles: readonly BodyRole[]; stamp: number }>();

const stampOf = (world: WorldState) => world.revision + world.amendments;

function rolesIfKnown(world: WorldState): readonly BodyRole[] | undefined {
  const latest = LATEST.get(world);
  return latest?.stamp === stampOf(world) ? latest.roles : undefined;
}

export function takeCast(world: WorldState, settings: Settings): Cast {
  const roles = rolesIfKnown(world) ?? world.bodies.list.map(roleOf);
  LATEST.set(world, { roles, stamp: stampOf(world) });
  return {
    bodies: roles,
    joints: world.joints.list.map((joint) => ({ joint, bodyA: joint.bodyA, bodyB: joint.bodyB })),
    fields: [...world.fields.list],
    characters: [...world.characters.list],
    vehicles: [...world.vehicles.list],
    shapes: Array.from(world.library.inUse.values(), (geometry) => [geometry, geometry.handle]),
    named: world.library.named,
    departures: world.departed.save(),
    nextBodyId: world.nextBodyId,
    settings,
  };
}

/** For when the core has gone back to that moment. */
export function recallCast(world: WorldState, cast: Cast): void {
  world.departed.clear();
  if (cast.bodies !== rolesIfKnown(world)) recallBodies(world, cast.bodies);
  recallJoints(world, cast.joints);
  for (const field of world.fields.list) field.isGone = true;
  for (const field of cast.fields) field.isGone = false;
  world.fields.reset(cast.fields);
  world.characters.reset(cast.characters);
  world.vehicles.reset(cast.vehicles);
  for (const [geometry, handle] of cast.shapes) geometry.handle = handle;
  world.library.named = cast.named;
  world.departed.load(cast.departures);
  world.nextBodyId = cast.nextBodyId;
}

/** The library is told of all that go before any that come, as two may have equal shapes. */
function recallBodies(world: WorldState, roles: readonly BodyRole[]): void {
  const present = world.bodies.list;
  for (const body of present) body.lastRecord.isRemoved = true;
  const arriving = [];
  for (const role of roles) {
    const { body, excluded } = role;
    const record = body.lastRecord;
    const isSame = record.revision === role.revision && record.layout === role.layout;
    if (isSame && world.bodiesBySlot[body.slot] === body) record.isRemoved = false;
    else arriving.push(role);
    record.properties = role.properties;
    record.actor = role.actor;
    record.excluded = excluded && new Set(excluded);
  }
  for (const body of present) if (body.lastRecord.isRemoved) dismiss(world, body.lastRecord);
  for (const role of arriving) admit(world, role);
  world.bodies.reset(roles.map(({ body }) => body));
  LATEST.set(world, { roles, stamp: stampOf(world) });
}

function dismiss(world: WorldState, record: BodyRecord): void {
  for (const { geometry } of record.layout.parts) world.library.removeUser(geometry);
  world.bodiesBySlot[record.index] = undefined;
  record.listeners?.setHeard(false);
  world.revision++;
}

/** Revisions never go back, so that a renderer sees this as any other change. */
function admit(world: WorldState, { body, layout }: BodyRole): void {
  const record = body.lastRecord;
  for (const { geometry } of layout.parts) world.library.addUser(geometry);
  world.bodiesBySlot[record.index] = body;
  record.listeners?.setHeard(true);
  record.layout = layout;
  record.pieces = undefined;
  record.isRemoved = false;
  record.revision = ++world.revision;
}

function recallJoints(world: WorldState, roles: readonly JointRole[]): void {
  const present = world.joints.list;
  const isSame = ({ joint, bodyA, bodyB }: JointRole, i: number) =>
    joint === present[i] && joint.bodyA === bodyA && joint.bodyB === bodyB;
  if (present.length === roles.length && roles.every(isSame)) return;
  for (const joint of present) joint.forget();
  for (const { joint, ...bodies } of roles) enlistJoint(world, Object.assign(joint, bodies));
}
