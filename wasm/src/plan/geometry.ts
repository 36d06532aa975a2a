// Shapes are told apart by value, never by object. So equal ones are built once, and one that its
// owner has changed since its last use is simply another shape.
import type { Handle } from '../core/exports.js';
import type { ResolvedShape, SimpleShape } from '../format/shapes.js';
import { hillsIndices, hillsVertices } from '../generate/hills.js';
import { rockPoints } from '../generate/rock.js';
import { checkCount } from '../limits.js';
import { toTriple } from '../vectors.js';
import { areEqual, copyIndices, copyPoints, digest } from './arrays.js';

/** One shape of the core. */
export interface Geometry {
  readonly key: string;
  /** What a saved scene gets: for a rock, its few parameters and not its points. */
  readonly source: SimpleShape;
  readonly shape: ResolvedShape;
  /** Set once the core has made it. */
  handle: Handle | undefined;
  /** The colliders that use it. */
  userCount: number;
}

type WithArrays = Extract<ResolvedShape, { type: 'hull' | 'mesh' }>;
type Parametric = Required<Exclude<SimpleShape, { type: 'hull' | 'mesh' }>>;

/** A private copy of a shape, with its defaults filled in. */
export type Source = WithArrays | Parametric;

export function copySource(shape: SimpleShape, place: string): Source {
  switch (shape.type) {
    case 'sphere':
      return { type: 'sphere', radius: shape.radius };
    case 'capsule':
      return { type: 'capsule', radius: shape.radius, height: shape.height };
    case 'box':
      return { type: 'box', size: Object.freeze(toTriple(shape.size)) };
    case 'hull':
      return { type: 'hull', points: copyPoints(shape.points, `${place}.points`) };
    case 'mesh': {
      checkCount('triangles', countTriangles(shape), place);
      const vertices = copyPoints(shape.vertices, `${place}.vertices`);
      const indices = copyIndices(shape.indices, vertices.length / 3, `${place}.indices`);
      return { type: 'mesh', vertices, indices };
    }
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
  return shape.type === 'mesh' ? Math.floor(shape.indices.length / 3) : 0;
}

function arraysOf(shape: SimpleShape): (Float32Array | Uint32Array)[] {
  return Object.values(shape).filter(ArrayBuffer.isView) as (Float32Array | Uint32Array)[];
}

/** Equal sources have equal keys. Different hulls or meshes may too, so ask `hasSameArrays`. */
export function keyOf(source: Source): string {
  const arrays = arraysOf(source);
  return (arrays.length > 0 ? [source.type, ...arrays.map(digest)] : Object.values(source)).join();
}

export function hasSameArrays(a: SimpleShape, b: SimpleShape): boolean {
  const others = arraysOf(b);
  return arraysOf(a).every((array, i) => areEqual(array, others[i]!));
}

export function createGeometry(key: string, source: Source): Geometry {
  return { key, source, shape: Object.freeze(resolve(source)), handle: undefined, userCount: 0 };
}

function resolve(source: Source): ResolvedShape {
  if (source.type === 'rock') return { type: 'hull', points: rockPoints(source) };
  if (source.type !== 'hills') return source as ResolvedShape;
  return { type: 'mesh', vertices: hillsVertices(source), indices: hillsIndices(source.cells) };
}
