import type { Body, Joint, Vector, World } from 'cairn-physics';
import { Vector3 } from 'three';
import { toQuaternion } from '../convert.js';

const FREQUENCY = 20; // rad/s: the point follows about a tenth of a second behind the pointer.
const SPIN_DAMPING = 4; // 1/s, or a held body would swing for ever.
const GRAVITY = 9.81; // m/s², that weights are taken at, so that a weightless scene works too.
const OWN_WEIGHTS = 80; // The most that it pulls: enough to drag a body from under a pile,
const JOINED_WEIGHTS = 8; // or to swing a whole figure by its hand.

/**
 * Holds one point of a dynamic body by a joint to the world, a critically damped spring. Only the
 * numbers given to the constructor and to `moveTo` reach the simulation, so a drag can be replayed.
 */
export class Grab {
  /** m, where the point should go. */
  readonly target: Vector3;
  private readonly joint: Joint;

  /** Takes the body in `slot` by a point of the world (m). */
  constructor(world: World, slot: number, x: number, y: number, z: number) {
    const body = world.getBodyInSlot(slot)!;
    const anchor = new Vector3(x, y, z);
    const mass = joinedMassOf(world, body);
    const spring = {
      stiffness: mass * FREQUENCY * FREQUENCY,
      damping: 2 * mass * FREQUENCY,
      maxForce: GRAVITY * Math.max(OWN_WEIGHTS * body.getMass(), JOINED_WEIGHTS * mass),
    };
    const [along, about] = [{ motor: capped(spring) }, {}];
    const pose = { motor: capped({ damping: SPIN_DAMPING * mass * gyrationAbout(body, anchor) }) };
    this.joint = world.addJoint({
      type: 'sixAxis',
      bodyB: body,
      anchor,
      axes: {
        x: along,
        y: along,
        z: along,
        rotationX: about,
        rotationY: about,
        rotationZ: about,
        pose,
      },
    });
    this.target = anchor;
  }

  /** If that shatters, this is the piece that the point was on. */
  get body(): Body {
    return this.joint.bodyB;
  }

  /** False once it is released, or its body is removed or stops being dynamic. */
  get isHolding(): boolean {
    return !this.joint.isRemoved() && this.body.type === 'dynamic';
  }

  /** m, where the point is now. */
  get point(): Vector3 {
    return new Vector3()
      .copy(this.joint.frameB.position)
      .applyQuaternion(toQuaternion(this.body.getRotation()))
      .add(this.body.getPosition());
  }

  /** m */
  moveTo(x: number, y: number, z: number): void {
    this.joint.setFrameA({ position: [x, y, z] });
    this.target.set(x, y, z);
  }

  release(): void {
    if (!this.joint.isRemoved()) this.joint.remove();
  }
}

/** A joint takes no number above 1e18, which the heaviest bodies would pass. */
function capped(motor: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(motor).map(([key, x]) => [key, Math.min(x, 1e18)]));
}

/** kg, of a body and of all that moves and is joined to it, however indirectly. */
function joinedMassOf(world: World, start: Body): number {
  const neighbours = new Map<Body, Body[]>();
  const note = (from: Body, to: Body) =>
    neighbours.get(from)?.push(to) ?? neighbours.set(from, [to]);
  for (const { bodyA, bodyB } of world.joints) {
    if (bodyA?.type !== 'dynamic' || bodyB.type !== 'dynamic') continue;
    note(bodyA, bodyB);
    note(bodyB, bodyA);
  }
  const reached = new Set([start]);
  let mass = 0;
  for (const body of reached) {
    mass += body.getMass();
    for (const other of neighbours.get(body) ?? []) reached.add(other);
  }
  return mass;
}

/** m², its inertia over its mass, for the swing about `point` that it resists most. */
function gyrationAbout(body: Body, point: Vector): number {
  const { x, y, z } = body.getInertia();
  const armSquared = body.getCenterOfMass(new Vector3()).distanceToSquared(point);
  return Math.max(x, y, z) / body.getMass() + armSquared;
}
