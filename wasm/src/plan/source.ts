// Private copies of simple shapes, checked for what depends on several of their values.
import { CairnError, showCount } from '../errors.js';
import type { HillsShape, Radii, ResolvedShape } from '../format/simple-shapes.js';
import type { RockShape, SimpleShape } from '../format/simple-shapes.js';
import { SHORTEST_LENGTH } from '../format/values.js';
import { checkCount } from '../limits.js';
import { toTriple, toUnit, ZERO } from '../vectors.js';
import { copyCoordinates, copyIndices, copyPoints } from './arrays.js';

/** A shape with its defaults filled in. */
export type Source = ResolvedShape | Required<RockShape> | Required<HillsShape>;

type OfType<Type> = Extract<SimpleShape, { type: Type }>;

export function copySource(shape: SimpleShape, place: string): Source {
  switch (shape.type) {
    case 'sphere':
      return { type: 'sphere', radius: shape.radius };
    case 'capsule':
    case 'cylinder':
      return { type: shape.type, ...copyRadii(shape, place), height: shape.height };
    case 'cone':
      return { type: 'cone', radius: shape.radius, height: shape.height };
    case 'box':
      return { type: 'box', size: Object.freeze(toTriple(shape.size)) };
    case 'plane':
      return copyPlane(shape, place);
    case 'hull': {
      const { maxVertices } = shape;
      const points = copyPoints(shape.points, `${place}.points`);
      return maxVertices ? { type: 'hull', points, maxVertices } : { type: 'hull', points };
    }
    case 'mesh': {
      checkCount('triangles', countTriangles(shape), place);
      const vertices = copyPoints(shape.vertices, `${place}.vertices`);
      const indices = copyIndices(shape.indices, vertices.length / 3, `${place}.indices`);
      return { type: 'mesh', vertices, indices };
    }
    case 'heightField':
      return copyHeightField(shape, place);
    case 'rock': {
      const { pointCount = 16, seed = 0 } = shape;
      return { type: 'rock', size: toTriple(shape.size), pointCount, seed };
    }
    case 'hills': {
      const size = toTriple(shape.size);
      const { cells = 64, hillWidth = Math.max(size[0] / 8, size[2] / 8, 1e-5), seed = 0 } = shape;
      return { type: 'hills', size, cells, hillWidth, seed };
    }
  }
}

export function countTriangles(shape: SimpleShape): number {
  if (shape.type === 'hills') return 2 * (shape.cells ?? 0) * (shape.cells ?? 0);
  if (shape.type === 'heightField') return 2 * (shape.columns - 1) * (shape.rows - 1);
  return shape.type === 'mesh' ? Math.floor(shape.indices.length / 3) : 0;
}

function copyRadii(shape: OfType<'capsule' | 'cylinder'>, place: string): Radii {
  const { radius, radiusTop, radiusBottom } = shape;
  const remedy = 'Give either radius, or both radiusTop and radiusBottom.';
  const isTapered = radiusTop !== undefined || radiusBottom !== undefined;
  if (radius !== undefined) {
    if (!isTapered) return { radius };
    throw new CairnError('bad-value', `${place} has both a radius and a taper. ${remedy}`);
  }
  if (radiusTop === undefined || radiusBottom === undefined) {
    const key = !isTapered ? 'radius' : radiusTop === undefined ? 'radiusTop' : 'radiusBottom';
    throw new CairnError('missing-value', `${place}.${key} is missing. ${remedy}`);
  }
  if (Math.max(radiusTop, radiusBottom) < SHORTEST_LENGTH) {
    throw new CairnError(
      'degenerate-shape',
      `${place} has no width, as radiusTop is ${radiusTop} and radiusBottom is ${radiusBottom}. ` +
        'Make one of them 1e-5 m or more.',
    );
  }
  return radiusTop === radiusBottom ? { radius: radiusTop } : { radiusTop, radiusBottom };
}

function copyPlane({ normal = [0, 1, 0] }: OfType<'plane'>, place: string): Source {
  const unit = toUnit(toTriple(normal));
  if (unit !== ZERO) return { type: 'plane', normal: Object.freeze(unit) };
  throw new CairnError(
    'out-of-range',
    `${place}.normal is zero. Give the way that the plane faces.`,
  );
}

function copyHeightField(shape: OfType<'heightField'>, place: string): Source {
  const { columns, rows, size } = shape;
  checkCount('triangles', countTriangles(shape), place);
  if (shape.heights.length !== columns * rows) {
    throw new CairnError(
      'bad-value',
      `${place}.heights has ${showCount(shape.heights.length)} items, but ${columns} columns and ` +
        `${rows} rows of points need ${showCount(columns * rows)}. Give one height for each point.`,
    );
  }
  const heights = copyCoordinates(shape.heights, `${place}.heights`);
  const sides = Object.freeze([size[0]!, size[1]!] as const);
  return { type: 'heightField', heights, columns, rows, size: sides };
}
