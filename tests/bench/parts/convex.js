// The inner loops of convex collision.
import { cell, figure, table } from '../lib/tables.js';

export async function support({ race }) {
  const rows = [];
  for (const vertices of [12, 24, 48, 96, 180, 360, 720]) {
    const [result] = await race([{ task: 'support', vertices }], { rounds: 1 });
    const withGain = (time) => [cell(result, time), figure(result.scalar / time)];
    rows.push([
      String(vertices),
      figure(result.scalar),
      ...withGain(result.unhinted),
      ...withGain(result.hinted),
    ]);
  }
  return table(
    ['Vertices', 'Scalar scan, ns', 'No hint, ns', 'Speed-up', 'Hinted, ns', 'Speed-up'],
    rows,
  );
}

export async function iterations({ race }) {
  const [totals] = await race([{ task: 'searches', scene: 'hulls' }], { rounds: 1 });
  const rows = ['gjk', 'epa'].map((name) => {
    const searches = totals[`${name}Searches`];
    return [
      name.toUpperCase(),
      figure(searches),
      cell(totals, totals[`${name}Iterations`] / searches),
    ];
  });
  return table(['Method', 'Searches', 'Mean iterations'], rows);
}
