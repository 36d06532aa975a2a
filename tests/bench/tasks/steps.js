// Times the steps of a scene, in Node or in a page.
import { SCENES } from '../scenes/catalog.js';

const WARM_UP = 500; // ms, on a world of its own, for the compiler to reach its top tier.
const QUICK_STEPS = 3;

async function warmUp(world, duration) {
  const until = performance.now() + duration;
  while (performance.now() < until) world.step();
  await world.close?.();
}

/** In ms: `value` is the mean step, `worst` the longest, and `inStage` the mean of any `stage`. */
export async function measure({ scene, count, options, stage, quick }, open) {
  const { build, fault, ...plan } = SCENES[scene];
  const { steps, untimedSteps = 1 } = quick ? { steps: QUICK_STEPS } : plan;
  const built = await build(count);
  await warmUp(await open(built, options), quick ? 0 : WARM_UP);

  const world = await open(built, options);
  for (let i = 0; i < untimedSteps; i++) world.step();
  const start = performance.now();
  let [mark, worst, inStage] = [start, 0, 0];
  for (let i = 0; i < steps; i++) {
    world.step();
    if (stage) inStage += world.stageTime(stage);
    const now = performance.now();
    worst = Math.max(worst, now - mark);
    mark = now;
  }
  return {
    value: (mark - start) / steps,
    worst,
    inStage: inStage / steps,
    fault: quick ? undefined : fault(built, world),
    ...world.facts?.(),
  };
}
