// What the core asks of its allocator.
import { compileScene } from 'cairn-physics';
import { loadProbe } from '../lib/probe.js';
import { SCENES } from '../scenes/catalog.js';

/** `value` is the number of allocations in `steps` steps, after `settlingSteps` others. */
export async function measure({ scene, settlingSteps, steps }) {
  const probe = await loadProbe();
  const built = SCENES[scene].build();
  const stream = compileScene(built);
  const address = probe.stream_allocate(stream.length);
  new Uint8Array(probe.memory.buffer).set(stream, address);
  if (probe.world_open(address, stream.length) !== 0) throw new Error('The scene was refused.');
  const step = (count) => {
    for (let i = 0; i < count; i++) if (probe.world_step() !== 0) throw new Error('A step failed.');
    return probe.allocation_count();
  };
  const before = step(settlingSteps);
  return { value: step(steps) - before, bytesPerBody: probe.live_bytes() / built.bodies.length };
}
