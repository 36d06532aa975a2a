import type { Body, World } from 'cairn-physics';
import { dragToward, findGrab, type Input } from 'cairn-physics/replay';
import { Plane, Vector3, type Camera, type Ray } from 'three';
import { toQuaternion, toVector } from '../convert.js';
import { SPREAD } from '../draw/view.js';

const RESOLUTION = 1 / 256; // Of the picture's half height.

/** What is held, live or in a replay. Lengths are in metres. */
export interface Grab {
  body: Body;
  /** Where the held point is now. */
  point: Vector3;
  /** Where it should go. */
  target: Vector3;
}

/** A grab ends by itself when its body is removed or stops being dynamic. */
export function readGrab(world: World): Grab | undefined {
  const joint = findGrab(world);
  if (joint?.bodyB.type !== 'dynamic') return undefined;
  const body = joint.bodyB;
  const point = toVector(joint.frameB.position)
    .applyQuaternion(toQuaternion(body.getRotation()))
    .add(body.getPosition());
  return { body, point, target: toVector(joint.frameA.position) };
}

/** Leads a grabbed point about, in the plane through it that faces the camera. */
export class Drag {
  /** m, where the pointer is. */
  readonly goal: Vector3;
  /** m */
  private readonly resolution: number;
  private readonly plane: Plane;

  constructor(camera: Camera, point: Vector3) {
    const facing = camera.getWorldDirection(new Vector3());
    this.goal = point;
    this.plane = new Plane().setFromNormalAndCoplanarPoint(facing, point);
    const depth = -this.plane.distanceToPoint(camera.position);
    this.resolution = Math.min(Math.max(RESOLUTION * SPREAD * depth, 1e-5), 1e5);
  }

  follow(ray: Ray): void {
    ray.intersectPlane(this.plane, this.goal);
  }

  /** For the next step, if one is due and the pointer has moved. */
  takeInput(world: World): Input | undefined {
    return dragToward(world, this.goal, this.resolution);
  }
}
