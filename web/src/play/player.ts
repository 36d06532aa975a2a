import type { Vehicle, World } from 'cairn-physics';
import { MathUtils, Vector3, type Camera } from 'three';
import { playedIn, round, type Control } from './control.js';

type Action = 'ahead' | 'back' | 'left' | 'right' | 'space' | 'run';

/** By the place of the key, whatever its letter. */
const ACTIONS: Record<string, Action | undefined> = {
  KeyW: 'ahead',
  KeyS: 'back',
  KeyA: 'left',
  KeyD: 'right',
  ArrowUp: 'ahead',
  ArrowDown: 'back',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  Space: 'space',
  ShiftLeft: 'run',
  ShiftRight: 'run',
};

const WALKING = 3.5; // m/s
const RUNNING = 7; // m/s
const STEERING_RATE = 4; // Full locks a second.
const FULL_LOCK_SPEED = 8; // m/s. Any faster, and less lock already asks for all the grip.
const CRAWL = 0.5; // m/s, below which the brake key reverses, and no key parks.

/** Turns the keys that are held into controls, in a scene that has a character or a vehicle. */
export class Player {
  private readonly held = new Set<string>();
  /** Since the last step, so that a quick tap counts. */
  private readonly tapped = new Set<string>();
  /** The world that has been played in. Until then ← and → go on to other scenes. */
  private engaged: World | undefined;

  constructor(
    private readonly camera: Camera,
    private readonly world: () => World | undefined,
  ) {
    addEventListener('keydown', (event) => this.press(event), { capture: true });
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => this.held.clear());
  }

  /** For the next step. Undefined until a key is pressed, which leaves the scene's own input. */
  takeControl(world: World): Control | undefined {
    const played = this.engaged === world ? playedIn(world) : undefined;
    const control =
      played && ('wheels' in played ? this.drive(played, world.timeStep) : this.walk());
    this.tapped.clear();
    return control;
  }

  private press(event: KeyboardEvent): void {
    const { code, target } = event;
    const world = this.world();
    const isTyping = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    const pressesButton = code === 'Space' && target instanceof HTMLButtonElement;
    if (isTyping || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!ACTIONS[code] || !world || !playedIn(world)) return;
    if (this.engaged !== world && /^Arrow(Left|Right)$/.test(code)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.engaged = world;
    this.held.add(code);
    this.tapped.add(code);
  }

  /** 1 or 0. */
  private amount(action: Action): number {
    return Number([...this.held, ...this.tapped].some((code) => ACTIONS[code] === action));
  }

  /** Ahead is away from the camera. */
  private walk(): Control {
    const { x, z } = new Vector3().setFromMatrixColumn(this.camera.matrixWorld, 0);
    const velocity = new Vector3(x, 0, z)
      .multiplyScalar(this.amount('right') - this.amount('left'))
      .addScaledVector(new Vector3(z, 0, -x), this.amount('ahead') - this.amount('back'))
      .setLength(this.amount('run') ? RUNNING : WALKING);
    return {
      type: 'walk',
      velocity: [round(velocity.x), 0, round(velocity.z)],
      jump: this.amount('space') > 0,
    };
  }

  private drive(vehicle: Vehicle, seconds: number): Control {
    const speed = vehicle.getSpeed();
    const pedal = this.amount('ahead') - this.amount('back');
    const brakes = pedal === 0 ? Math.abs(speed) < CRAWL : pedal * speed < -CRAWL;
    const lock = Math.min(1, (FULL_LOCK_SPEED / speed) ** 2);
    const wanted = lock * (this.amount('right') - this.amount('left'));
    const { steer } = vehicle.getInput();
    const most = Math.max(STEERING_RATE * seconds, 0.01);
    return {
      type: 'drive',
      throttle: brakes ? 0 : pedal,
      steer: round(steer + MathUtils.clamp(wanted - steer, -most, most)),
      brake: Number(brakes),
      handbrake: this.amount('space'),
    };
  }
}
