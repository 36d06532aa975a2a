// What a player does in one step, as plain rounded numbers. Nothing else of the keyboard or the
// camera reaches the world, so applying the same controls at the same steps repeats a run exactly.
import type { Character, Vehicle, World } from 'cairn-physics';

export type Control =
  | { type: 'walk'; velocity: [number, number, number]; jump: boolean }
  | { type: 'drive'; throttle: number; steer: number; brake: number; handbrake: number };

/** The scene's first character, or else its first vehicle. */
export function playedIn(world: World): Character | Vehicle | undefined {
  return world.characters[0] ?? world.vehicles[0];
}

/** Call before a step. It holds until the next. */
export function applyControl(world: World, control: Control): void {
  if (control.type === 'walk') {
    world.characters[0]?.setInput({ velocity: control.velocity, jump: control.jump });
  } else {
    const { throttle, steer, brake, handbrake } = control;
    world.vehicles[0]?.setInput({ throttle, steer, brake, handbrake });
  }
}

/** To hundredths, and never -0, so that JSON keeps it. */
export function round(value: number): number {
  return Math.round(100 * value) / 100 + 0;
}
