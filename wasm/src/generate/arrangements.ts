// Where a grid, a pyramid and a scatter put their bodies, before the whole is turned and moved.
import { CairnError, showCount } from '../errors.js';
import type { GridGenerator, PyramidGenerator, ScatterGenerator } from '../format/generators.js';
import { toTriple, type Quadruple, type Triple, type VectorInput } from '../vectors.js';
import { randomRotation, seededRandom, type Random } from './random.js';

export interface Placement {
  position: Triple;
  rotation?: Quadruple;
}

/** Keeps the number of a scatter's cells within what 32 random bits can choose from. */
const MOST_CELLS_ALONG = 1024;

function* layer(
  countX: number,
  countZ: number,
  level: number,
  spacing: VectorInput = [1, 1, 1],
): Iterable<Placement> {
  const [dx, dy, dz] = toTriple(spacing);
  for (let k = 0; k < countZ; k++) {
    for (let i = 0; i < countX; i++) {
      yield { position: [(i - (countX - 1) / 2) * dx, level * dy, (k - (countZ - 1) / 2) * dz] };
    }
  }
}

export function* arrangeGrid({
  count,
  spacing,
}: Pick<GridGenerator, 'count' | 'spacing'>): Iterable<Placement> {
  const [countX, levels, countZ] = toTriple(count);
  for (let level = 0; level < levels; level++) yield* layer(countX, countZ, level, spacing);
}

export function* arrangePyramid(pyramid: PyramidGenerator): Iterable<Placement> {
  const { base, depth = 1, spacing } = pyramid;
  for (let level = 0; level < base; level++) {
    yield* layer(base - level, Math.max(1, depth - level), level, spacing);
  }
}

/**
 * With n = min(base, depth), layer i < n has (base - i)(depth - i) bodies, summed here in closed
 * form. The layers above are single rows, of base - n bodies down to 1.
 */
export function countPyramid({ base, depth = 1 }: PyramidGenerator): number {
  const n = Math.min(base, depth);
  const tapering = (n * (n + 1) * (3 * Math.max(base, depth) - n + 1)) / 6;
  return tapering + ((base - n) * (base - n + 1)) / 2;
}

/** Bodies take different cells of the box, and stray only as far as keeps them `spacing` apart. */
export function* arrangeScatter(scatter: ScatterGenerator, place: string): Iterable<Placement> {
  const { count, spacing = 1 } = scatter;
  const size = toTriple(scatter.size);
  // The small addition keeps 0.3 / 0.1 from rounding down to two cells.
  const cells = size.map((extent) =>
    Math.min(MOST_CELLS_ALONG, Math.max(1, Math.floor(extent / spacing + 1e-9))),
  );
  const room = cells[0]! * cells[1]! * cells[2]!;
  if (count > room) {
    throw new CairnError(
      'out-of-range',
      `${place}.count is ${showCount(count)}, but only ${showCount(room)} bodies fit in its ` +
        `size at a spacing of ${spacing} m. Make size larger, or spacing or count smaller.`,
    );
  }
  const random = seededRandom(scatter.seed);
  for (let rest of choose(count, room, random)) {
    const position = size.map((extent, axis) => {
      const along = cells[axis]!;
      const width = extent / along;
      const centre = ((rest % along) + 0.5) * width - extent / 2;
      rest = Math.floor(rest / along);
      return centre + (random() - 0.5) * Math.max(0, width - spacing);
    });
    const rotation = randomRotation(random);
    yield { position: toTriple(position), rotation: scatter.body.rotation ? undefined : rotation };
  }
}

/** The start of a shuffle of 0 to total - 1, storing only the places that were swapped. */
function* choose(count: number, total: number, random: Random): Iterable<number> {
  const swapped = new Map<number, number>();
  for (let i = 0; i < count; i++) {
    const other = i + Math.floor(random() * (total - i));
    yield swapped.get(other) ?? other;
    swapped.set(other, swapped.get(i) ?? i);
  }
}
