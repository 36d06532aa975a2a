// Cairn against itself, with options that must change the time and nothing else.
import { cell, figure, table } from '../lib/tables.js';
import { SPEED_SCENES } from '../scenes/catalog.js';

function sameHash(first, second) {
  if (first.hash !== undefined && first.hash === second.hash) return 'yes';
  process.exitCode = 1;
  return 'no ✗';
}

export async function threads({ race }) {
  const rows = [];
  for (const scene of ['pile', 'hulls', 'terrain', 'pyramids']) {
    const [one, two] = await race([1, 2].map((count) => ({ scene, options: { threads: count } })));
    rows.push([scene, cell(one), cell(two), figure(one.value / two.value), sameHash(one, two)]);
  }
  return table(['Mean step, ms', '1 thread', '2 threads', 'Speed-up', 'Same hash'], rows);
}

export async function broadPhase({ race, fewerRounds }) {
  const rows = [];
  for (const scene of Object.keys(SPEED_SCENES)) {
    const jobs = ['tree', 'sweep'].map((method) => ({
      scene,
      stage: 'broadPhase',
      options: { settings: { broadPhase: method } },
    }));
    const [tree, sweep] = await race(jobs, { rounds: fewerRounds });
    rows.push([
      scene,
      figure(tree.inStage),
      figure(sweep.inStage),
      cell(tree),
      cell(sweep),
      sameHash(tree, sweep),
    ]);
  }
  return table(
    ['Mean, ms', 'Search, tree', 'Search, sweep', 'Step, tree', 'Step, sweep', 'Same hash'],
    rows,
  );
}
