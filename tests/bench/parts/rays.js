// Ray casts beside Rapier's.
import { cell, figure, table } from '../lib/tables.js';
import { RAY_SCENES } from '../tasks/rays.js';

const OURS = [
  ['Cairn, single', { way: 'single', steps: 1 }],
  ['Cairn, batch', { way: 'batch', steps: 1 }],
  ['Cairn, single, before a step', { way: 'single', steps: 0 }],
];

const RAPIER = [
  ['Rapier', { engine: 'Rapier', way: 'single', steps: 1 }],
  ['Rapier, no normal', { engine: 'Rapier', way: 'bare', steps: 1 }],
];

export async function rays({ race, rivals }) {
  const columns = [...OURS, ...(rivals.includes('Rapier') ? RAPIER : [])];
  const isCompared = columns.length > OURS.length;
  const rows = [];
  for (const scene of Object.keys(RAY_SCENES)) {
    const results = await race(columns.map(([, job]) => ({ task: 'rays', scene, ...job })));
    for (const result of results) {
      if (Math.abs(result.total / results[0].total - 1) <= 1e-3) continue;
      result.fault ??= 'other hits';
      process.exitCode = 1;
    }
    const best = Math.min(...results.slice(OURS.length).map(({ value }) => value));
    const leads = isCompared ? results.slice(0, 2).map(({ value }) => figure(best / value)) : [];
    rows.push([scene, ...results.map((result) => cell(result)), ...leads]);
  }
  const leads = isCompared ? ['Lead, single', 'Lead, batch'] : [];
  return table(['Ray, µs', ...columns.map(([title]) => title), ...leads], rows);
}
