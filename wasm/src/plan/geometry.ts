// Shapes are told apart by value, never by object. So equal ones are built once, and one that its
// owner has changed since its last use is simply another shape.
import type { Handle } from '../core/exports.js';
import type { ResolvedShape } from '../format/shapes.js';
import { hillsIndices, hillsVertices } from '../generate/hills.js';
import { rockPoints } from '../generate/rock.js';
import { areEqual, digest } from './arrays.js';
import type { Axes } from './axes.js';
import type { Source } from './source.js';

/** A simple shape, before any scale. */
export class Form {
  readonly key: string;
  /** What a saved scene gets: for a rock, its few parameters and not its points. */
  readonly source: Source;
  /** The geometries in use that are made from it. */
  userCount = 0;
  #shape: ResolvedShape | undefined;

  constructor(key: string, source: Source) {
    this.key = key;
    this.source = source;
  }

  /** Made when first asked for, which is after the limits are checked. */
  get shape(): ResolvedShape {
    return (this.#shape ??= Object.freeze(resolve(this.source)));
  }
}

/** One shape of the core: a form, and the map that is baked into it. */
export interface Geometry {
  readonly key: string;
  readonly form: Form;
  readonly axes: Axes | undefined;
  /** Set once the core has made it. */
  handle: Handle | undefined;
  /** The colliders that use it. */
  userCount: number;
}

function arraysOf(source: Source): (Float32Array | Uint32Array)[] {
  return Object.values(source).filter(ArrayBuffer.isView) as (Float32Array | Uint32Array)[];
}

/** Equal sources have equal keys. Those with different arrays may too, so ask `hasSameArrays`. */
export function keyOf(source: Source): string {
  return Object.values(source)
    .map((value) => (ArrayBuffer.isView(value) ? digest(value as Float32Array) : value))
    .join();
}

export function hasSameArrays(a: Source, b: Source): boolean {
  const others = arraysOf(b);
  return arraysOf(a).every((array, i) => areEqual(array, others[i]!));
}

function resolve(source: Source): ResolvedShape {
  if (source.type === 'rock') return { type: 'hull', points: rockPoints(source) };
  if (source.type !== 'hills') return source;
  return { type: 'mesh', vertices: hillsVertices(source), indices: hillsIndices(source.cells) };
}
