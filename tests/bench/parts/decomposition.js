// Meshes into hulls.
import { cell, figure, table, whole } from '../lib/tables.js';

const MODELS = ['box', 'cup', 'torus', 'knot', 'lumps', 'large lumps'];

export async function decomposition({ race, fewerRounds, quick }) {
  const jobs = MODELS.slice(0, quick ? -1 : undefined).map((model) => ({
    task: 'decompose',
    model,
  }));
  const results = await race(jobs, { rounds: fewerRounds });
  return table(
    ['Model', 'Triangles', 'Time, ms', 'Hulls', 'Vertices a hull'],
    results.map((result, i) => [
      MODELS[i],
      whole(result.triangles ?? 0),
      cell(result),
      figure(result.hulls),
      figure(result.vertices / result.hulls),
    ]),
  );
}
