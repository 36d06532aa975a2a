// Times support queries on a hull whose vertices lie all over a sphere.
import { loadProbe } from '../lib/probe.js';

const WAYS = ['scalar', 'unhinted', 'hinted'];

/** In ns a query. The ways take turns, and each keeps its best pass. */
export async function measure({ vertices, quick }) {
  const probe = await loadProbe();
  const queries = probe.support_prepare(vertices);
  if (queries === 0) throw new Error(`No hull of ${vertices} vertices was made.`);
  const best = Object.fromEntries(WAYS.map((way) => [way, Infinity]));
  for (let pass = 0; pass < (quick ? 2 : 30); pass++) {
    for (const way of WAYS) {
      const start = performance.now();
      probe[`support_${way}`]();
      best[way] = Math.min(best[way], (1e6 * (performance.now() - start)) / queries);
    }
  }
  const misses = probe.support_misses();
  return { value: best.unhinted, ...best, fault: misses > 0 ? `${misses} wrong` : undefined };
}
