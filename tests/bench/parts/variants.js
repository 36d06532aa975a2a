// Cairn against itself, with options that must change the time and nothing else.
import { cell, figure, table } from '../lib/tables.js';
import { SPEED_SCENES } from '../scenes/catalog.js';

async function contrast(race, scenes, variants, ratioTitle) {
  const rows = [];
  for (const scene of scenes) {
    const [first, second] = await race(
      Object.values(variants).map((options) => ({ scene, options })),
    );
    const isSame = first.hash !== undefined && first.hash === second.hash;
    if (!isSame) process.exitCode = 1;
    rows.push([
      scene,
      cell(first),
      cell(second),
      figure(first.value / second.value),
      isSame ? 'yes' : 'no ✗',
    ]);
  }
  return table(['Mean step, ms', ...Object.keys(variants), ratioTitle, 'Same hash'], rows);
}

export function threads({ race }) {
  const variants = { '1 thread': { threads: 1 }, '2 threads': { threads: 2 } };
  return contrast(race, ['pile', 'hulls', 'terrain', 'pyramids'], variants, 'Speed-up');
}

export function broadPhase({ race, fewerRounds }) {
  const variants = {
    Sweep: { settings: { broadPhase: 'sweep' } },
    Tree: { settings: { broadPhase: 'tree' } },
  };
  return contrast(
    (jobs) => race(jobs, { rounds: fewerRounds }),
    Object.keys(SPEED_SCENES),
    variants,
    'Sweep ÷ tree',
  );
}
