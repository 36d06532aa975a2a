import type { Body, Vector } from 'cairn-physics';
import { Matrix3, Matrix4, Vector3, type Quaternion } from 'three';
import { toQuaternion } from '../convert.js';

const FREQUENCY = 20; // rad/s: the point follows about a tenth of a second behind the pointer.
const MAX_ACCELERATION = 800; // m/s², times the mass: enough to drag a body from under a pile.
const MAX_TURN = 0.15; // rad, that one pull may add to the next step.
const SPIN_DAMPING = 4; // 1/s, or a held body would swing for ever.

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** Pulls one point of a dynamic body towards a target, as a critically damped spring would. */
export class Grab {
  /** m, where the point should go. */
  readonly target: Vector3;
  /** m, from the centre of mass to the point, in the body's frame. */
  private readonly localArm: Vector3;

  constructor(
    readonly body: Body,
    point: Vector,
  ) {
    this.target = new Vector3().copy(point);
    const rotation = toQuaternion(body.getRotation());
    this.localArm = this.target
      .clone()
      .sub(body.getCenterOfMass())
      .applyQuaternion(rotation.clone().invert());
  }

  /** m, where the point is now. */
  get point(): Vector3 {
    return this.localArm
      .clone()
      .applyQuaternion(toQuaternion(this.body.getRotation()))
      .add(this.body.getCenterOfMass());
  }

  /** Call before each step, of `seconds`. */
  pull(seconds: number): void {
    const { body } = this;
    const rotation = toQuaternion(body.getRotation());
    const arm = this.localArm.clone().applyQuaternion(rotation);
    const velocity = this.dampSwing(arm, seconds);

    // The spring is a = w² e - 2 w v, for the point's error e and velocity v. Taking both at the
    // end of the step h makes it stable at any h:  v' = (v + w² h e) / (1 + w h)².
    const error = this.target.clone().sub(arm).sub(body.getCenterOfMass());
    const change = velocity
      .clone()
      .addScaledVector(error, FREQUENCY ** 2 * seconds)
      .divideScalar((1 + FREQUENCY * seconds) ** 2)
      .sub(velocity);

    this.changeVelocity(arm, change, inverseInertiaOf(body, rotation), seconds);
  }

  /** Slows the turning about the point, and returns the point's velocity, which stays the same. */
  private dampSwing(arm: Vector3, seconds: number): Vector3 {
    const spin = this.body.getAngularVelocity(new Vector3());
    const velocity = spin.clone().cross(arm).add(this.body.getVelocity());
    this.body.setAngularVelocity(spin.multiplyScalar(Math.exp(-SPIN_DAMPING * seconds)));
    this.body.setVelocity(velocity.clone().sub(spin.cross(arm)));
    return velocity;
  }

  // A thin body would spin many times in the step, which the linear answer knows nothing about,
  // and gain energy. So the pull moves in towards the centre of mass until the turn is small.
  private changeVelocity(arm: Vector3, change: Vector3, response: Matrix3, seconds: number): void {
    const mass = this.body.getMass();
    const lever = arm.clone().multiplyScalar(2);
    let impulse: Vector3;
    do {
      impulse = impulseFor(change, mass, response, arm, lever.multiplyScalar(0.5));
      impulse.clampLength(0, mass * MAX_ACCELERATION * seconds);
    } while (lever.clone().cross(impulse).applyMatrix3(response).length() * seconds > MAX_TURN);
    this.body.applyImpulse(impulse, lever.add(this.body.getCenterOfMass()));
  }
}

// An impulse p at `lever` l changes the velocity of the point at `arm` r by
//   K p = p / m + (I⁻¹ (l × p)) × r.
// Solving that for p is what makes the spring the same for any mass and shape.
function impulseFor(
  change: Vector3,
  mass: number,
  response: Matrix3,
  arm: Vector3,
  lever: Vector3,
): Vector3 {
  const columns = AXES.flatMap((axis) =>
    lever
      .clone()
      .cross(axis)
      .applyMatrix3(response)
      .cross(arm)
      .addScaledVector(axis, 1 / mass)
      .toArray(),
  );
  return change.clone().applyMatrix3(new Matrix3().fromArray(columns).invert());
}

/** In the world frame, for a body at `rotation`: R D⁻¹ Rᵀ, for its principal axes R and moments D. */
function inverseInertiaOf(body: Body, rotation: Quaternion): Matrix3 {
  const axes = rotation.clone().multiply(toQuaternion(body.getInertiaRotation()));
  const toWorld = new Matrix4().makeRotationFromQuaternion(axes);
  const scaled = toWorld.clone().scale(new Vector3(1, 1, 1).divide(body.getInertia(new Vector3())));
  return new Matrix3().setFromMatrix4(scaled.multiply(toWorld.transpose()));
}
