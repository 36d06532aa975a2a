import type { BodyCall } from '../core/exports.js';
import { expectOk } from '../core/results.js';
import { CairnError, show } from '../errors.js';
import { mass as massSchema, type BodyType } from '../format/bodies.js';
import { check } from '../format/check.js';
import { finite, flag, zeroOrMore } from '../format/values.js';
import type { Collider } from '../plan/layout.js';
import type { Quaternion, QuaternionInput, Vector, VectorInput } from '../vectors.js';
import { LOAD, MOTION, putRotation, putVector, takeRotation, takeVector } from './exchange.js';
import type { BodyRecord } from './state.js';

/** Where `body_read_state` leaves each value. */
const AT = {
  position: 0,
  center: 3,
  rotation: 6,
  velocity: 10,
  angularVelocity: 13,
  mass: 16,
  sleeping: 17,
  enabled: 18,
};

/**
 * A rigid body. Vectors are in the world frame. A getter given a target fills and returns it, and
 * allocates nothing. Whatever changes a body wakes it. Once it is removed, its methods throw.
 */
export class Body {
  /** Counts up from 0 in order of creation, and is never used again in its world. */
  readonly id: number;
  /** Its place in the transform buffers, for life. A later body may get a removed one's slot. */
  readonly slot: number;
  readonly type: BodyType;
  readonly name: string | undefined;
  /** '#rrggbb', for viewers. */
  readonly color: string | undefined;
  readonly colliders: readonly Collider[];
  /** Yours: Cairn neither reads nor saves it. */
  userData: unknown = undefined;
  readonly #record: BodyRecord;

  /** @internal */
  constructor(id: number, record: BodyRecord) {
    this.id = id;
    this.slot = record.index;
    this.type = record.properties.type ?? 'dynamic';
    this.name = record.properties.name;
    this.color = record.properties.color;
    this.colliders = record.layout.colliders;
    this.#record = record;
  }

  /** @internal Throws unless the body is still in a world. */
  get record(): BodyRecord {
    this.#record.world.checkAlive();
    if (!this.#record.isRemoved) return this.#record;
    throw new CairnError(
      'stale-handle',
      `${this.#label} was removed, so it can no longer be used. Ask isRemoved() first, ` +
        'or keep a body for later with setEnabled(false).',
    );
  }

  /** m, of the body's origin. */
  getPosition<Target extends Vector = Vector>(target?: Target): Target {
    return takeVector(this.#readState(), AT.position, target);
  }

  /** m */
  getCenterOfMass<Target extends Vector = Vector>(target?: Target): Target {
    return takeVector(this.#readState(), AT.center, target);
  }

  getRotation<Target extends Quaternion = Quaternion>(target?: Target): Target {
    return takeRotation(this.#readState(), AT.rotation, target);
  }

  /** m/s, of the centre of mass. */
  getVelocity<Target extends Vector = Vector>(target?: Target): Target {
    return takeVector(this.#readState(), AT.velocity, target);
  }

  /** rad/s */
  getAngularVelocity<Target extends Vector = Vector>(target?: Target): Target {
    return takeVector(this.#readState(), AT.angularVelocity, target);
  }

  /** kg. Zero unless the body is dynamic. */
  getMass(): number {
    return this.#readState()[AT.mass]!;
  }

  /** 1/s */
  getLinearDamping(): number {
    return this.record.properties.linearDamping ?? 0;
  }

  /** 1/s */
  getAngularDamping(): number {
    return this.record.properties.angularDamping ?? 0;
  }

  getGravityScale(): number {
    return this.record.properties.gravityScale ?? 1;
  }

  /** Never true of a static or disabled body. */
  isSleeping(): boolean {
    return this.#readState()[AT.sleeping] !== 0;
  }

  isEnabled(): boolean {
    return this.#readState()[AT.enabled] !== 0;
  }

  /** True after `remove()`, or once its world is disposed. It never throws. */
  isRemoved(): boolean {
    return this.#record.isRemoved || this.#record.world.isDisposed;
  }

  /** Teleports the origin (m): nothing on the way is hit, and interpolation shows no smear. */
  setPosition(position: VectorInput): void {
    this.#callWithVector(this.#exports.body_set_position, position, 'position');
    this.#record.world.buffers.notePoseChange();
  }

  /** Turns the body about its origin at once, as `setPosition` moves it. */
  setRotation(rotation: QuaternionInput): void {
    putRotation(this.#exchange, rotation, 'rotation');
    this.#call(this.#exports.body_set_rotation, 'rotation');
    this.#record.world.buffers.notePoseChange();
  }

  /** m/s, of the centre of mass. Not for a static body. */
  setVelocity(velocity: VectorInput): void {
    if (this.type === 'static') throw this.#wrongType('setVelocity', 'kinematic');
    this.#callWithVector(this.#exports.body_set_velocity, velocity, 'velocity');
  }

  /** rad/s. Not for a static body. */
  setAngularVelocity(angularVelocity: VectorInput): void {
    if (this.type === 'static') throw this.#wrongType('setAngularVelocity', 'kinematic');
    const call = this.#exports.body_set_angular_velocity;
    this.#callWithVector(call, angularVelocity, 'angularVelocity');
  }

  /** kg. The inertia scales with it. Only for a dynamic body. */
  setMass(mass: number): void {
    if (this.type !== 'dynamic') throw this.#wrongType('setMass', 'dynamic');
    check(massSchema, mass, 'mass');
    this.#exchange[0] = mass;
    this.#call(this.#exports.body_set_mass, 'mass');
    this.#record.properties.mass = mass;
  }

  /** 1/s, zero or more: speed decays as exp(-damping × time). */
  setLinearDamping(damping: number): void {
    check(zeroOrMore, damping, 'damping');
    this.#setDamping(damping, this.getAngularDamping());
  }

  /** 1/s, zero or more: spin decays as exp(-damping × time). */
  setAngularDamping(damping: number): void {
    check(zeroOrMore, damping, 'damping');
    this.#setDamping(this.getLinearDamping(), damping);
  }

  /** Multiplies the world's gravity, for this body. */
  setGravityScale(scale: number): void {
    check(finite, scale, 'scale');
    this.#exchange[0] = scale;
    this.#call(this.#exports.body_set_gravity_scale, 'scale');
    this.#record.properties.gravityScale = scale;
  }

  /** A disabled body keeps its state and slot, but neither it nor its joints take part. */
  setEnabled(enabled: boolean): void {
    check(flag, enabled, 'enabled');
    this.#exchange[0] = Number(enabled);
    this.#call(this.#exports.body_set_enabled, 'setEnabled');
    this.#record.world.buffers.notePoseChange();
  }

  wake(): void {
    this.#call(this.#exports.body_wake, 'wake');
  }

  /** N, for the whole of the next step, at a world point. Default: the centre of mass. */
  applyForce(force: VectorInput, point?: VectorInput): void {
    this.#putPoint(point);
    this.#callWithVector(this.#exports.body_apply_force, force, 'force', LOAD);
  }

  /** N m, for the whole of the next step. */
  applyTorque(torque: VectorInput): void {
    this.#callWithVector(this.#exports.body_apply_torque, torque, 'torque', LOAD);
  }

  /** N s, at once, at a world point. Default: the centre of mass. */
  applyImpulse(impulse: VectorInput, point?: VectorInput): void {
    this.#putPoint(point);
    this.#callWithVector(this.#exports.body_apply_impulse, impulse, 'impulse', LOAD);
  }

  /** N m s, at once. */
  applyAngularImpulse(impulse: VectorInput): void {
    this.#callWithVector(this.#exports.body_apply_angular_impulse, impulse, 'impulse', LOAD);
  }

  /** Removes its joints too, and wakes whatever it touched. */
  remove(): void {
    const record = this.record;
    const { world } = record;
    this.#call(this.#exports.body_destroy, 'remove');
    for (const joint of record.joints ?? []) joint.forget();
    for (const other of record.excluded ?? []) other.record.excluded?.delete(this);
    record.isRemoved = true;
    world.bodies.delete(this);
    world.bodiesBySlot[this.slot] = undefined;
    world.releaseShapes(record.layout);
    world.buffers.notePoseChange();
  }

  get #exports() {
    return this.#record.world.core.exports;
  }

  get #exchange(): Float64Array {
    return this.#record.world.core.exchange;
  }

  get #label(): string {
    return this.name === undefined ? `Body ${this.id}` : `Body ${this.id} (${show(this.name)})`;
  }

  #call(call: BodyCall, place: string): void {
    const { world, index, generation } = this.record;
    expectOk(call(world.pointer, index, generation), place);
  }

  #callWithVector(call: BodyCall, vector: VectorInput, place: string, kind = MOTION): void {
    putVector(this.#exchange, 0, vector, place, kind);
    this.#call(call, place);
  }

  #readState(): Float64Array {
    const { world, index, generation } = this.record;
    expectOk(world.core.exports.body_read_state(world.pointer, index, generation), 'The body');
    return world.core.exchange;
  }

  #putPoint(point: VectorInput | undefined): void {
    this.#exchange[3] = point === undefined ? 0 : 1;
    if (point !== undefined) putVector(this.#exchange, 4, point, 'point');
  }

  #setDamping(linear: number, angular: number): void {
    this.#exchange[0] = linear;
    this.#exchange[1] = angular;
    this.#call(this.#exports.body_set_damping, 'damping');
    this.#record.properties.linearDamping = linear;
    this.#record.properties.angularDamping = angular;
  }

  #wrongType(method: string, wanted: BodyType): CairnError {
    const { type = 'dynamic' } = this.record.properties;
    return new CairnError(
      'wrong-body-type',
      `${this.#label} is ${type}, so ${method} does not apply. Create it with type: '${wanted}'.`,
    );
  }
}
