// Step time against body count, and the count that fills a frame.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../../../scripts/lib/process.js';
import { drawPlot } from '../lib/plot.js';
import { table, whole } from '../lib/tables.js';

const FRAME = 16.7; // ms
const COUNTS = [500, 1000, 2000, 4000, 8000, 16_000, 32_000];
const SCENES = { Cubes: 'cube-heap', Hulls: 'hull-heap' };

/** Goes up the counts until a step overruns the frame, or a run is faulty. */
async function climb({ race, fewerRounds, quick }, engine, scene) {
  const points = [];
  for (const count of quick ? [50, 100] : COUNTS) {
    const [{ value, fault }] = await race([{ engine, scene, count }], { rounds: fewerRounds });
    if (fault) return { engine, points, fault: `${fault} at ${whole(count)}` };
    points.push({ count, value });
    if (value > FRAME) break;
  }
  return { engine, points };
}

/** Where the curve crosses the frame's time, along a straight line on logarithmic axes. */
function capacityOf({ points, fault }) {
  const [last, before] = points.toReversed();
  if (!last) return `✗ ${fault}`;
  if (last.value <= FRAME) return `over ${whole(last.count)}${fault ? ` ✗ ${fault}` : ''}`;
  if (!before) return `under ${whole(last.count)}`;
  const share = Math.log(FRAME / before.value) / Math.log(last.value / before.value);
  return whole(100 * Math.round((before.count * (last.count / before.count) ** share) / 100));
}

export async function capacity(bench) {
  const engines = ['Cairn', ...bench.rivals];
  const panels = [];
  for (const [title, scene] of Object.entries(SCENES)) {
    const curves = [];
    for (const engine of engines) curves.push(await climb(bench, engine, scene));
    panels.push({ title, curves });
  }
  const rows = panels.map(({ title, curves }) => [title, ...curves.map(capacityOf)]);
  const text = table([`Bodies in ${FRAME} ms`, ...engines], rows);
  if (bench.rivals.length === 0) return text; // The plot library comes with the rivals.

  const path = join(ROOT, bench.write ? 'docs' : 'build/bench', 'step-time.svg');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, await drawPlot(panels, FRAME));
  console.error(`The plot is in ${path}`);
  return `${text}\n\n![Step time against body count, for each engine](step-time.svg)`;
}
