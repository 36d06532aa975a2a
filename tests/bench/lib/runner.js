// Runs jobs one at a time, in rounds.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const PATIENCE = 180_000; // ms, for one job.

/** After the first round, a rival this many times slower than the fastest cannot set the lead. */
const OUT_OF_THE_RACE = 1.5;

const isRival = ({ engine = 'Cairn' }) => engine !== 'Cairn';

export function crashed(job, reason) {
  console.error(`${JSON.stringify(job)} failed: ${reason}`);
  return { value: Infinity, worst: Infinity, fault: 'crashed' };
}

function runInNode(job) {
  const args = [join(import.meta.dirname, 'child.js'), JSON.stringify(job)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    timeout: PATIENCE,
  });
  if (status === 0) return JSON.parse(stdout.trim().split('\n').at(-1));
  return crashed(job, /^\w*Error.{0,200}/m.exec(stderr)?.[0] ?? 'no answer');
}

/** The least value of the sound results, or of them all if none is sound. */
export function fastest(results) {
  const sound = results.filter(({ fault }) => !fault);
  return Math.min(...(sound.length > 0 ? sound : results).map(({ value }) => value));
}

/** Noise only ever adds time, so the least counts. A fault in any round stands. */
function better(old, fresh) {
  if (!old) return fresh;
  const worst = Math.min(old.worst, fresh.worst);
  return { ...(fresh.value < old.value ? fresh : old), worst, fault: old.fault ?? fresh.fault };
}

/**
 * Returns `race(jobs, { rounds, run })`, in which the jobs take turns and which gives the best
 * result of each. A fault of Cairn's sets the exit code.
 */
export function createRace({ rounds: usualRounds, quick }) {
  return async (jobs, { rounds = usualRounds, run = runInNode } = {}) => {
    const best = [];
    for (let round = 0; round < rounds; round++) {
      const pace = OUT_OF_THE_RACE * fastest(best.filter((_, i) => isRival(jobs[i])));
      for (const [i, job] of jobs.entries()) {
        if (round > 0 && isRival(job) && best[i].value > pace) continue;
        best[i] = better(best[i], await run({ ...job, quick }));
        if (best[i].fault && !isRival(job)) process.exitCode = 1;
      }
    }
    return best;
  };
}
