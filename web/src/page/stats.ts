import type { Simulation } from '../play/simulation.js';
import { setText } from './elements.js';

const counts = new Intl.NumberFormat('en');

export function showStats({ world, stepMilliseconds }: Simulation): void {
  const { bodyCount, awakeBodyCount, stepCount } = world.stats;
  setText('body-count', counts.format(bodyCount));
  setText('awake-count', counts.format(awakeBodyCount));
  setText('step-count', counts.format(stepCount));
  setText('step-time', stepMilliseconds === undefined ? '–' : `${stepMilliseconds.toFixed(1)} ms`);
}
