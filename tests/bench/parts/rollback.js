// Saving and restoring, beside a step and beside Rapier.
import { cell, figure, table } from '../lib/tables.js';

const OURS = [
  ['Cairn', { releases: true }],
  ['Cairn, without `release()`', {}],
];

export async function rollback({ race, rivals }) {
  const rows = [...OURS, ...(rivals.includes('Rapier') ? [['Rapier', { engine: 'Rapier' }]] : [])];
  const results = await race(rows.map(([, job]) => ({ task: 'rollback', ...job })));
  const rival = results[OURS.length];
  return table(
    [
      '1,000 bodies',
      'Save and restore, ms',
      'Step, ms',
      'In steps',
      'MB',
      ...(rival ? ['Lead'] : []),
    ],
    results.map((result, i) => [
      rows[i][0],
      cell(result),
      figure(result.step),
      figure(result.value / result.step),
      figure(result.bytes / 1e6),
      ...(rival ? [figure(rival.value / result.value)] : []),
    ]),
  );
}
