// What is on record for each version of the simulation, and how it is measured.
import { readdirSync, readFileSync } from 'node:fs';
import { createWorld, parseScene } from 'cairn-physics';

export const FOLDER = new URL('./', import.meta.url);
const STEPS = 240;

/** By version: `{ released, scenes: { id: { name, hash } }, files: { name: hash }, links }`. */
export function readRecords() {
  const records = new Map();
  for (const name of readdirSync(FOLDER)) {
    const version = /^simulation-(\d+)\.json$/.exec(name)?.[1];
    if (version) records.set(Number(version), JSON.parse(readFileSync(new URL(name, FOLDER))));
  }
  return records;
}

/** The scene files that must open in every release, by name. */
export function readFrozenFiles() {
  const folder = new URL('files/', FOLDER);
  const read = (name) => parseScene(readFileSync(new URL(name, folder), 'utf8'));
  return new Map(readdirSync(folder).map((name) => [name, read(name)]));
}

export async function resultOf(scene) {
  const world = await createWorld(scene);
  while (world.stepCount < STEPS) world.step();
  const hash = world.hash();
  world.dispose();
  return hash;
}
