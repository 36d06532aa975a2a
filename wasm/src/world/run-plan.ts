import { runStream, type Outcome } from '../core/stream.js';
import type { Plan } from '../plan/plan.js';
import type { WorldState } from './state.js';

/**
 * Runs a plan in the core. On failure only new shapes and bodies are taken back: so a plan
 * either makes one other change, last, or fills a world that is then dropped.
 */
export function runPlan(world: WorldState, plan: Plan): Outcome {
  const outcome = runStream(world.core, world.pointer, plan.stream);
  world.amendments++;
  if (plan.bodies.length > 0) world.buffers.noteNewBodies();
  for (const [geometry, command] of plan.shapes.commands) {
    if (geometry.handle || command >= outcome.finished) continue;
    geometry.handle = outcome.handle(command);
    if (outcome.error) world.releaseShape(geometry.handle);
  }
  if (!outcome.error) return outcome;
  for (const { command } of plan.bodies) {
    if (command >= outcome.finished) break;
    const { index, generation } = outcome.handle(command);
    world.core.exports.body_destroy(world.pointer, index, generation);
  }
  throw outcome.error;
}
