/** What other engines and libraries call things. */
const SYNONYMS = new Map([
  ['bounciness', 'restitution'],
  ['cuboid', 'box'],
  ['cube', 'box'],
  ['ball', 'sphere'],
  ['extents', 'size'],
  ['fixed', 'static'],
  ['heightmap', 'heightField'],
  ['halfspace', 'plane'],
  ['istrigger', 'sensor'],
  ['trigger', 'sensor'],
  ['halfextents', 'size'],
  ['linearvelocity', 'velocity'],
  ['orientation', 'rotation'],
  ['quaternion', 'rotation'],
  ['translation', 'position'],
  ['trimesh', 'mesh'],
  ['vertices', 'points'],
]);

/** The fewest insertions, deletions and replacements that turn one word into the other. */
function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(row[j]! + 1, above[j + 1]! + 1, above[j]! + (a[i] === b[j] ? 0 : 1)));
    }
    above = row;
  }
  return above[b.length]!;
}

/** "Did you mean …? " with the known word nearest to `word`, or nothing when none is near. */
export function suggest(word: string, known: readonly string[]): string {
  const typed = word.slice(0, 64).toLowerCase();
  let best = known.find((candidate) => candidate === SYNONYMS.get(typed));
  let bestDistance = best === undefined ? Math.max(3, typed.length / 3) : 0;
  for (const candidate of known) {
    const lower = candidate.slice(0, 64).toLowerCase();
    const isShortened = typed.length >= 3 && lower.startsWith(typed);
    const distance = Math.min(editDistance(typed, lower), isShortened ? 2 : Infinity);
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best === undefined ? '' : `Did you mean "${best}"? `;
}
