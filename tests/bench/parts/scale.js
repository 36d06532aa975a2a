// How time and memory grow with a world.
import { cell, figure, table, whole } from '../lib/tables.js';

async function growth({ race, size }) {
  const rows = [];
  const addRow = async (title, scene, counts) => {
    const [small, large] = await race(counts.map((count) => ({ scene, count })));
    rows.push([
      title,
      cell(small),
      cell(large),
      figure(large.value / small.value),
      figure(small.worst),
      figure(large.worst),
    ]);
    return large;
  };
  const [few, many, asleep] = [3000, 30_000, 100_000].map(size);
  const pile = await addRow(`${whole(few)} and ${whole(many)} awake`, 'wide-pile', [few, many]);
  await addRow(`100 awake, beside 0 and ${whole(asleep)} asleep`, 'sleepers', [0, asleep]);
  return {
    text: table(
      ['Step, ms', 'Smaller', 'Larger', 'Ratio', 'Worst, smaller', 'Worst, larger'],
      rows,
    ),
    memoryRow: [
      `WebAssembly memory a body, pile of ${whole(many)}, bytes`,
      figure(pile.memoryBytes / many),
    ],
  };
}

async function memoryRows({ race, size }) {
  const steady = { task: 'allocations', settlingSteps: size(400), steps: size(200) };
  const [pile, pyramid, step, advance] = await race(
    [
      { ...steady, scene: 'pile' },
      { ...steady, scene: 'pyramid' },
      { task: 'garbage', frame: 'step' },
      { task: 'garbage', frame: 'advance' },
    ],
    { rounds: 1 },
  );
  return [
    ['Held by the core a body, pile of 3,000, bytes', cell(pile, pile.bytesPerBody)],
    [`Allocations in C in ${steady.steps} steady steps, pile`, cell(pile)],
    [`Allocations in C in ${steady.steps} steady steps, pyramid`, cell(pyramid)],
    ['JavaScript heap a `step()`, bytes', cell(step, Math.round(step.value))],
    ['JavaScript heap an `advance()`, bytes', cell(advance, Math.round(advance.value))],
  ];
}

async function loading({ race, rivals, size }) {
  const engines = ['Cairn', ...rivals.filter((name) => name === 'Rapier')];
  const rows = [];
  const addRows = async (title, load, count) => {
    const results = await race(engines.map((engine) => ({ task: 'loading', engine, load, count })));
    rows.push([
      `${title} ${whole(count)} ${load}`,
      ...results.map((result) => cell(result, result.adding)),
    ]);
    rows.push(['The same and a first step', ...results.map((result) => cell(result))]);
  };
  await addRows('Add', 'bodies', size(10_000));
  await addRows('Build a mesh of', 'triangles', size(500_000));
  return table(['Loading, ms', ...engines], rows);
}

export async function scale(bench) {
  const { text, memoryRow } = await growth(bench);
  const memory = table(['Memory', 'Cairn'], [memoryRow, ...(await memoryRows(bench))]);
  return [text, memory, await loading(bench)].join('\n\n');
}
