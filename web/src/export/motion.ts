import { Clip } from 'cairn-physics/export';
import { usualColorOf } from '../draw/bodies.js';
import { pacer, replay, type Exported, type Passage } from './passage.js';

const MOST_POSES = 1_000_000; // About 30 MB of glTF, or 170 MB of CSV.

export async function exportGlb(passage: Passage): Promise<Exported> {
  const { clip, note } = await film(passage);
  return { parts: [clip.toGlb()], extension: 'glb', note };
}

export async function exportCsv(passage: Passage): Promise<Exported> {
  const { clip, note } = await film(passage);
  const breathe = pacer(passage.signal);
  const parts = [];
  for (const chunk of clip.csvChunks()) {
    parts.push(chunk);
    // oxlint-disable-next-line no-await-in-loop
    await breathe();
  }
  return { parts, extension: 'csv', note };
}

async function film(passage: Passage): Promise<{ clip: Clip; note: string | undefined }> {
  const { simulation, from, to } = passage;
  const { world } = simulation;
  const stride = Math.max(1, Math.ceil((world.bodies.length * (to - from)) / MOST_POSES));
  let clip: Clip | undefined;
  for await (const _ of replay(passage)) {
    if (!clip) clip = new Clip(world, { color: usualColorOf });
    else if ((world.stepCount - from) % stride === 0 || world.stepCount === to) clip.addFrame();
  }
  const note = `To keep its size down it has one step in ${stride}. A shorter span would have all.`;
  return { clip: clip!, note: stride > 1 ? note : undefined };
}
