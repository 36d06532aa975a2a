import { createWorldSync, type Scene, type World } from 'cairn-physics';
import { ActorDrawing } from '../draw/actors.js';
import { BodyDrawing } from '../draw/bodies.js';
import { FieldDrawing } from '../draw/fields.js';
import { StrandDrawing } from '../draw/strands.js';
import { chooseView, type View } from '../draw/view.js';
import { applyControl, type Control } from './control.js';
import type { Grab } from './grab.js';
import { typicalMassOf } from './shoot.js';
import { THREADS } from './threads.js';

const FRAME_BUDGET = 20; // ms of stepping in one frame, past which a scene runs in slow motion.
const SMOOTHING = 0.15; // The weight of the newest measurement in the step time.
const ROPE_RADIUS = 0.004; // In half heights of the opening view.

/** One run of a scene: its world, and everything that lives only as long as that world. */
export class Simulation {
  readonly world: World;
  readonly drawing: BodyDrawing;
  readonly strands: StrandDrawing;
  readonly actors: ActorDrawing;
  readonly fields: FieldDrawing;
  readonly view: View;
  /** kg */
  readonly typicalMass: number;
  /** A running mean, undefined before the first step. */
  stepMilliseconds: number | undefined;

  /** Asked before each step. */
  takeControl: ((world: World) => Control | undefined) | undefined;

  private held: Grab | undefined;

  constructor(readonly scene: Scene) {
    this.world = createWorldSync(scene, { threads: THREADS });
    try {
      this.drawing = new BodyDrawing(this.world);
      this.actors = new ActorDrawing(this.world);
      this.view = chooseView(scene, this.world, this.drawing);
      this.strands = new StrandDrawing(this.world, ROPE_RADIUS * this.view.halfHeight);
      this.fields = new FieldDrawing(this.world, this.view);
    } catch (error) {
      this.world.dispose();
      throw error;
    }
    this.typicalMass = typicalMassOf(this.world);
  }

  /** It ends by itself when its body is removed or stops being dynamic. */
  get grab(): Grab | undefined {
    return this.held?.isHolding ? this.held : undefined;
  }

  set grab(grab: Grab | undefined) {
    this.held?.release();
    this.held = grab;
  }

  advance(seconds: number): void {
    const { timeStep } = this.world;
    // Catching up on slow steps would make the next frame later still, and the controls sticky.
    const affordable = Math.max(
      1,
      Math.floor(FRAME_BUDGET / (this.stepMilliseconds ?? FRAME_BUDGET)),
    );
    const start = performance.now();
    const steps = this.world.advance(Math.min(seconds, affordable * timeStep), () =>
      this.control(),
    );
    if (steps > 0) this.record((performance.now() - start) / steps);
    this.drawing.runBelts(steps * timeStep);
    this.drawing.follow();
    this.fields.follow(steps * timeStep);
    this.strands.follow(this.world.interpolatedTransforms);
    this.actors.follow(this.world.interpolatedTransforms, steps * timeStep);
  }

  /** Takes exactly one step. */
  step(): void {
    this.control();
    const start = performance.now();
    this.world.step();
    this.record(performance.now() - start);
    this.drawing.runBelts(this.world.timeStep);
    this.drawing.settle();
    this.fields.follow(this.world.timeStep);
    this.strands.follow(this.world.transforms);
    this.actors.follow(this.world.transforms, this.world.timeStep);
  }

  dispose(): void {
    this.drawing.dispose();
    this.strands.dispose();
    this.fields.dispose();
    this.actors.dispose();
    this.world.dispose();
  }

  private control(): void {
    const control = this.takeControl?.(this.world);
    if (control) applyControl(this.world, control);
  }

  private record(milliseconds: number): void {
    const mean = this.stepMilliseconds ?? milliseconds;
    this.stepMilliseconds = mean + SMOOTHING * (milliseconds - mean);
  }
}
