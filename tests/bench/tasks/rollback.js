// Times a snapshot and a restore of an awake pile, beside a step of it.
import { bin, PRIMITIVES, rain } from '../scenes/layouts.js';
import { scene } from '../scenes/pieces.js';

const LANDING_STEPS = 240;

const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;

function timeOf(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/**
 * In ms, with a step between any two. As in netcode, the last eight snapshots are kept. These are
 * means, so that they have the garbage collector's share.
 */
export async function measure({ releases, quick }, open) {
  const pile = scene([...bin(16), ...rain(1000, 10, PRIMITIVES)]);
  const world = await open({ ...pile, sleep: false });
  for (let i = 0; i < (quick ? 3 : LANDING_STEPS); i++) world.step();
  const [kept, steps, trips] = [[], [], []];
  for (let i = 0; i < (quick ? 4 : 300); i++) {
    steps.push(timeOf(world.step));
    trips.push(
      timeOf(() => {
        if (releases) kept[i % 8]?.release();
        world.restore((kept[i % 8] = world.snapshot()));
      }),
    );
  }
  const warm = (times) => times.slice(times.length / 3);
  return { value: mean(warm(trips)), step: mean(warm(steps)), bytes: kept[0].byteLength };
}
