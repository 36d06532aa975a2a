import type { Body } from '../world/body.js';
import { Character } from './character.js';
import type { PlannedActors } from './plan.js';
import { Vehicle } from './vehicle.js';

/** Makes the handles of what a plan has added. `bodies` is by command. */
export function adoptActors(actors: PlannedActors, bodies: readonly Body[]): void {
  for (const [command, actor] of actors) {
    const body = bodies[command]!;
    body.record.actor = 'wheels' in actor ? new Vehicle(body, actor) : new Character(body, actor);
  }
}
