// Cairn beside its rivals, in Node and in Chromium.
import { withChromium } from '../lib/chromium.js';
import { fastest } from '../lib/runner.js';
import { cell, figure, table } from '../lib/tables.js';
import { SPEED_SCENES } from '../scenes/catalog.js';

const leadOf = ([ours, ...rivals]) => (ours.fault ? 0 : fastest(rivals) / ours.value);

function summary(leads) {
  const mean = Math.exp(leads.reduce((sum, lead) => sum + Math.log(lead), 0) / leads.length);
  return `Lead over the fastest sound rival: geometric mean **${figure(mean)}**, least ${figure(Math.min(...leads))}.`;
}

async function compare(rivals, race) {
  const engines = ['Cairn', ...rivals];
  const [means, worsts, leads] = [[], [], []];
  const ifCompared = (item) => (rivals.length > 0 ? [item] : []);
  for (const scene of Object.keys(SPEED_SCENES)) {
    const results = await race(engines.map((engine) => ({ engine, scene })));
    leads.push(leadOf(results));
    means.push([
      scene,
      ...results.map((result) => cell(result)),
      ...ifCompared(figure(leads.at(-1))),
    ]);
    worsts.push([scene, ...results.map(({ worst, fault }) => figure(worst) + (fault ? ' ✗' : ''))]);
  }
  return [
    table(['Mean step, ms', ...engines, ...ifCompared('Lead')], means),
    ...ifCompared(summary(leads)),
    table(['Worst step, ms', ...engines], worsts),
  ].join('\n\n');
}

export const speed = ({ rivals, race }) => compare(rivals, race);

export function chromium({ rivals, race, fewerRounds }) {
  return withChromium(async (run, version) => {
    const chosen = rivals.filter((name) => name === 'Havok' || name === 'Rapier');
    const text = await compare(chosen, (jobs) => race(jobs, { run, rounds: fewerRounds }));
    return `${text}\n\nIn Chromium ${version}, headless.`;
  });
}

export async function hard({ rivals, race }) {
  const engines = ['Cairn', ...rivals.filter((name) => name === 'Rapier')];
  const rows = [];
  for (const scene of ['stack-100', 'chain-1000', 'ragdolls-200']) {
    const [ours, ...others] = await race(engines.map((engine) => ({ engine, scene })));
    rows.push([
      scene,
      cell(ours),
      ...others.flatMap((other) => [cell(other), figure(ours.value / other.value)]),
    ]);
  }
  return table(
    ['Mean step, ms', 'Cairn', ...engines.slice(1).flatMap((name) => [name, `Cairn ÷ ${name}`])],
    rows,
  );
}
