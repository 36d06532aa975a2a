import { parseArgs } from 'node:util';
import { createWorld } from 'cairn-physics';
import { Playback } from 'cairn-physics/replay';
import { EXIT, Failure, wholeNumber, type Command } from './command.js';
import { describeVerdict, summarize, toJson, type Outcome } from './report.js';
import { readSource } from './source.js';

const SCENE_STEPS = 600;

const OPTIONS = {
  steps: { type: 'string' },
  threads: { type: 'string', default: '1' },
  json: { type: 'boolean' },
} as const;

export const run: Command = {
  summary: 'Simulate a scene, or replay a link and check that it matches',
  help: `Usage: cairn run FILE|LINK [--steps N] [--threads N] [--json]

FILE holds a scene, a recording or a link, and - is standard input. Put a LINK in quotes.

  --steps N     How many steps to take. Default: all that were recorded, or ${SCENE_STEPS} of a scene
  --threads N   The most threads to use. The result is the same. Default: 1
  --json        Print the steps, the hash and every body as JSON, in place of a summary

Exit codes:
  ${EXIT.ok}  It ran, and no checkpoint differed
  ${EXIT.badInput}  The file or link could not be read or run
  ${EXIT.usage}  The command line is wrong
  ${EXIT.differs}  The replay differs from what was recorded
  ${EXIT.otherVersion}  Another version of the simulation recorded it, so nothing was compared`,

  async run(args) {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const [source, extra] = positionals;
    if (!source || extra !== undefined) {
      throw new Failure(EXIT.usage, 'Give one file, or one link in quotes.');
    }
    const threads = wholeNumber('threads', values.threads, 1, 1024);
    const asked = values.steps === undefined ? null : wholeNumber('steps', values.steps, 0, 1e15);
    const outcome = await simulate(source, asked, threads);
    try {
      console.log(values.json ? toJson(outcome) : summarize(outcome));
    } finally {
      outcome.playback.world.dispose();
    }
    const exitCode = exitCodeOf(outcome);
    if (exitCode !== EXIT.ok) console.error(`cairn: ${describeVerdict(outcome)}`);
    return exitCode;
  },
};

async function simulate(source: string, asked: number | null, threads: number): Promise<Outcome> {
  const recording = await readSource(source);
  const { steps, simulation, checkpoints } = recording;
  const isRun = steps > 0 || checkpoints.length > 0;
  const goal = asked ?? (isRun ? steps : SCENE_STEPS);
  const world = await createWorld(recording.scene, { threads });
  try {
    const playback = new Playback(world, recording);
    while (world.stepCount < goal) playback.step();
    return { playback, recorded: isRun ? { steps, simulation } : undefined };
  } catch (error) {
    world.dispose();
    throw error;
  }
}

function exitCodeOf({ playback: { verdict } }: Outcome): number {
  if (verdict === 'other-version') return EXIT.otherVersion;
  return verdict === 'differs' ? EXIT.differs : EXIT.ok;
}
