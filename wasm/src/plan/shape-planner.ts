import { writeExisting, writeShape } from '../core/commands.js';
import type { Stream } from '../core/stream.js';
import { CairnError, placeOf, show } from '../errors.js';
import { check } from '../format/check.js';
import { shape as shapeSchema } from '../format/shapes.js';
import type { CompoundChild, Shape, SimpleShape } from '../format/shapes.js';
import { suggest } from '../format/suggest.js';
import { checkCount } from '../limits.js';
import { copySource, countTriangles, createGeometry, hasSameArrays, keyOf } from './geometry.js';
import type { Geometry } from './geometry.js';
import { copyChild, createLayout, type Layout, type Part } from './layout.js';
import type { ShapeLibrary } from './shape-library.js';

/** Writes one command for each distinct shape of a plan. It leaves the library as it is. */
export class ShapePlanner {
  /** The command that makes each shape, or that names it when the world has it already. */
  readonly commands = new Map<Geometry, number>();
  readonly #stream: Stream;
  readonly #library: ShapeLibrary;
  readonly #added = new Map<string, Geometry>();
  /** No caller's code runs during a plan, so within one an object may stand for its value. */
  readonly #layouts = new Map<Shape | string, Layout>();
  #triangleCount: number;

  constructor(stream: Stream, library: ShapeLibrary) {
    this.#stream = stream;
    this.#library = library;
    this.#triangleCount = library.triangleCount;
  }

  layoutOf(shape: Shape | string, place: string): Layout {
    let layout = this.#layouts.get(shape);
    if (layout) return layout;
    if (typeof shape === 'string') {
      layout = this.layoutOf(this.#lookUp(shape, place), placeOf('shapes', shape));
    } else if (shape.type === 'compound') {
      const partOf = (child: CompoundChild, i: number) =>
        this.#partOf(child, `${place}.children[${i}].shape`);
      layout = createLayout(shape.children.map(partOf));
    } else {
      layout = createLayout([{ geometry: this.#geometryOf(shape, place) }]);
    }
    this.#layouts.set(shape, layout);
    return layout;
  }

  #lookUp(name: string, place: string): Shape {
    const shape: unknown = this.#library.named.get(name);
    if (shape === undefined) {
      throw new CairnError(
        'unknown-shape',
        `${place} is ${show(name)}, but the scene's shapes have no such name. ` +
          `${suggest(name, [...this.#library.named.keys()])}Add it there, or give a shape object.`,
      );
    }
    // Its owner may have changed it since the scene was checked.
    check(shapeSchema, shape, placeOf('shapes', name));
    return shape;
  }

  #partOf(child: CompoundChild, place: string): Part {
    const { shape } = child;
    if (typeof shape === 'string' && this.#library.named.get(shape)?.type === 'compound') {
      throw new CairnError(
        'bad-value',
        `${place} is ${show(shape)}, but a compound cannot hold another. List its children here.`,
      );
    }
    return { geometry: this.layoutOf(shape, place).parts[0]!.geometry, child: copyChild(child) };
  }

  #geometryOf(shape: SimpleShape, place: string): Geometry {
    const source = copySource(shape, place);
    let key = keyOf(source);
    for (let known; (known = this.#added.get(key) ?? this.#library.inUse.get(key)); key += '+') {
      if (!hasSameArrays(source, known.source)) continue;
      if (!this.commands.has(known)) {
        this.commands.set(known, writeExisting(this.#stream, known.handle!, place));
      }
      return known;
    }
    this.#triangleCount += countTriangles(source);
    checkCount('triangles', this.#triangleCount, place);
    const geometry = createGeometry(key, source);
    this.#added.set(key, geometry);
    this.commands.set(geometry, writeShape(this.#stream, geometry.shape, place));
    return geometry;
  }
}
