import type { Body, World } from 'cairn-physics';
import { Vector3, type Ray } from 'three';
import type { Simulation } from './simulation.js';

const SAMPLES = 200; // Rays along a stroke, which find what it crosses.
const PARTING_SPEED = 0.1; // Of the view's half height a second, so that a cut can be seen.

/** A stroke of the knife across the view. Its ends are at the depth of what the camera looks at. */
export class Stroke {
  readonly point: Vector3;
  readonly target: Vector3;
  private readonly first: Ray;
  private readonly last: Ray;
  private readonly depth: number;

  constructor(
    private readonly simulation: Simulation,
    ray: Ray,
  ) {
    this.first = ray.clone();
    this.last = ray.clone();
    this.depth = ray.origin.distanceTo(simulation.view.target);
    this.point = ray.at(this.depth, new Vector3());
    this.target = this.point.clone();
  }

  extend(ray: Ray): void {
    this.last.copy(ray).at(this.depth, this.target);
  }

  /** Cuts what it crosses, by the plane through the eye. A stroke of no length shatters instead. */
  finish(): void {
    const { simulation } = this;
    const { world, view, resolution } = simulation;
    const normal = new Vector3().crossVectors(this.first.direction, this.last.direction);
    if (this.point.equals(this.target)) {
      const { origin, direction } = this.first;
      const hit = world.raycastAll({ origin, direction }).find(({ body }) => canBreak(body));
      if (hit)
        simulation.play({ type: 'shatter', body: hit.body.id, point: hit.point, resolution });
      return;
    }
    normal.normalize();
    const speed = PARTING_SPEED * view.halfHeight;
    for (const { id } of this.crossed(world)) {
      simulation.play({ type: 'cut', body: id, point: this.point, normal, speed, resolution });
    }
  }

  private crossed(world: World): Set<Body> {
    const bodies = new Set<Body>();
    const ray = this.first.clone();
    for (let i = 0; i <= SAMPLES; i++) {
      ray.direction.lerpVectors(this.first.direction, this.last.direction, i / SAMPLES);
      for (const { body } of world.raycastAll({ origin: ray.origin, direction: ray.direction })) {
        if (canBreak(body)) bodies.add(body);
      }
    }
    return bodies;
  }
}

/** The knife spares what is fixed, unless that is made to break. */
function canBreak(body: Body): boolean {
  const [{ shape }, other] = body.colliders;
  const isConvex = !other && !['mesh', 'plane', 'heightField'].includes(shape.type);
  return isConvex && (body.type === 'dynamic' || body.getFracture() !== null);
}
