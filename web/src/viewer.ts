import { Recording } from 'cairn-physics/replay';
import { chase } from './draw/chase.js';
import { Orbit, type Viewport } from './draw/orbit.js';
import { ProbeDrawing } from './draw/probe.js';
import type { Stage } from './draw/stage.js';
import { Tether } from './draw/tether.js';
import { Player } from './play/player.js';
import { Pointer } from './play/pointer.js';
import { Simulation } from './play/simulation.js';

const PROGRESS_MILLISECONDS = 200; // Figures that change any faster cannot be read.
const SEEK_MILLISECONDS = 30; // Of replay in one frame, on the way to a step.

/** What the viewer tells the page. */
export interface ViewerListener {
  onPause(paused: boolean): void;
  onProgress(simulation: Simulation): void;
  onFrame(viewer: Viewer): void;
  /** The engine failed, and the viewer has paused. */
  onError(error: unknown): void;
  onContext(lost: boolean): void;
}

/** Runs one scene at a time, and draws a frame whenever something in it has changed. */
export class Viewer {
  readonly orbit: Orbit;
  readonly pointer: Pointer;
  private readonly player: Player;
  simulation: Simulation | undefined;
  paused = false;
  /** The step that it is on its way to. */
  goal: number | undefined;
  private readonly tether = new Tether();
  readonly probe = new ProbeDrawing();
  private wasReplaying = false;
  private stale = true;
  private contextLost = false;
  private lastFrameTime: number | undefined; // ms
  private lastProgressTime = 0; // ms

  constructor(
    readonly stage: Stage,
    private readonly listener: ViewerListener,
  ) {
    const canvas = stage.renderer.domElement;
    this.orbit = new Orbit(canvas, () => (this.stale = true));
    this.pointer = new Pointer(canvas, this.orbit, () => this.simulation);
    this.player = new Player(this.orbit.camera, () => this.simulation?.world);
    stage.scene.add(this.tether.group, this.probe.group);
    canvas.addEventListener('webglcontextlost', () => this.setContextLost(true));
    canvas.addEventListener('webglcontextrestored', () => this.setContextLost(false));
    stage.renderer.setAnimationLoop((time) => this.tick(time));
  }

  /** Throws if the scene is bad, and then the one that was open stays. */
  open(recording: Recording): void {
    this.stage.light(this.replace(recording).view);
    this.frame();
    if (recording.camera) this.orbit.place(recording.camera);
  }

  /** Plays the link or file that was opened from its start, without what was done since. */
  watchAgain(): void {
    this.guard(({ received }) => received && this.open(received.copy()));
    this.setPaused(false);
  }

  /** Drops the rest of a replay. */
  takeOver(): void {
    this.guard((simulation) => {
      simulation.playback.takeOver();
      this.listener.onProgress(simulation);
    });
  }

  /** Starts the scene again, from where the camera now is. */
  reset(): void {
    this.guard(({ scene, recording }) => this.replace(new Recording(scene, recording.base)));
  }

  /** Puts the camera back where the scene opened. */
  frame(): void {
    if (this.simulation) this.orbit.frame(this.simulation.view);
  }

  /** Pauses, and goes to a step of the run so far. A far one takes several frames. */
  seek(step: number): void {
    this.setPaused(true);
    this.pointer.release();
    this.goal = step;
  }

  stepBack(): void {
    this.seek(Math.max(0, (this.goal ?? this.simulation?.world.stepCount ?? 0) - 1));
  }

  /** For a caller that moves the world itself, by `seconds` or by a jump, and copies the canvas. */
  drawNow(seconds = 1): void {
    if (this.simulation) chase(this.simulation, this.orbit, this.stage, seconds);
    this.stale = true;
    this.draw();
  }

  step(): void {
    this.setPaused(true);
    if (this.goal !== undefined) return;
    this.guard((simulation) => {
      simulation.step();
      this.listener.onProgress(simulation);
    });
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.listener.onPause(paused);
    if (this.simulation) this.listener.onProgress(this.simulation);
  }

  resize(viewport: Viewport): void {
    if (viewport.width === 0 || viewport.height === 0) return;
    this.stage.resize(viewport.width, viewport.height);
    this.orbit.resize(viewport);
    this.stale = true;
    this.draw(); // Resizing has cleared the canvas.
  }

  private replace(recording: Recording): Simulation {
    const simulation = new Simulation(recording);
    this.pointer.release();
    this.simulation?.dispose();
    this.simulation = simulation;
    this.goal = undefined;
    this.wasReplaying = true; // Even a recording of no steps may end with a body held.
    this.stage.scene.add(simulation.drawing.group, simulation.strands.group);
    this.stage.scene.add(simulation.actors.group);
    simulation.beforeStep = () => this.playHeld(simulation);
    this.stage.scene.add(simulation.fields.group);
    this.lastFrameTime = undefined; // The time spent building is not owed to the new world.
    this.listener.onProgress(simulation);
    return simulation;
  }

  /** What the pointer and the keys do in the next step. They inherit what a replay leaves held. */
  private playHeld(simulation: Simulation): void {
    const { world, playback } = simulation;
    const { drag } = this.pointer;
    if (playback.isReplaying) this.wasReplaying = true;
    else if (this.wasReplaying) {
      this.wasReplaying = false;
      if (!drag) simulation.letGo();
      const isPlayed = playback.recording.inputs.some(({ input }) => /walk|drive/.test(input.type));
      if (isPlayed) this.player.engage(world);
    }
    const inputs = [drag?.takeInput(world), this.player.takeInput(world, playback.isReplaying)];
    for (const input of inputs) if (input) simulation.play(input);
  }

  private tick(time: number): void {
    const seconds = Math.max(0, time - (this.lastFrameTime ?? time)) / 1000;
    this.lastFrameTime = time;
    if (!this.simulation || this.contextLost) return;

    this.pointer.update();
    if (this.goal !== undefined) this.guard((simulation) => this.approach(simulation));
    else if (!this.paused) {
      this.guard((simulation) => simulation.advance(seconds));
      chase(this.simulation, this.orbit, this.stage, seconds);
    }
    this.draw();
    this.listener.onFrame(this);
    if (time - this.lastProgressTime >= PROGRESS_MILLISECONDS) {
      this.lastProgressTime = time;
      this.listener.onProgress(this.simulation);
    }
  }

  private approach(simulation: Simulation): void {
    const { world, recording } = simulation;
    const goal = Math.min(this.goal!, recording.steps); // An input on the way cuts the run short.
    this.goal = undefined;
    if (goal === world.stepCount) return;
    this.wasReplaying = true;
    if (!simulation.seek(goal, SEEK_MILLISECONDS)) this.goal = goal;
    chase(simulation, this.orbit, this.stage, 1);
    this.listener.onProgress(simulation);
  }

  private draw(): void {
    if (!this.simulation) return;
    const strandsMoved = this.simulation.strands.flush();
    const bodiesMoved = this.simulation.drawing.flush() || strandsMoved;
    const { grab } = this.simulation;
    if (grab && this.pointer.drag) grab.target = this.pointer.drag.goal;
    const tetherMoved = this.tether.follow(grab ?? this.pointer.stroke);
    const probeMoved = this.probe.follow(this.pointer.probe());
    if (this.simulation.fields.flush()) this.stale = true;
    if (bodiesMoved || tetherMoved || probeMoved || this.stale) {
      this.stage.render(this.orbit.camera, bodiesMoved);
    }
    this.stale = false;
  }

  private setContextLost(lost: boolean): void {
    this.contextLost = lost;
    this.simulation?.drawing.settle(); // So that the shadows are drawn again too.
    this.listener.onContext(lost);
  }

  private guard(action: (simulation: Simulation) => void): void {
    try {
      if (this.simulation) action(this.simulation);
    } catch (error) {
      this.setPaused(true);
      this.listener.onError(error);
    }
  }
}
