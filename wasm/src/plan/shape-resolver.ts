import { CairnError, placeOf, show } from '../errors.js';
import { check } from '../format/check.js';
import { copyFields } from '../format/copy.js';
import { CHILD_KEYS, shape as shapeSchema } from '../format/shapes.js';
import type { CompoundShape, Shape, SimpleShape } from '../format/shapes.js';
import { suggest } from '../format/suggest.js';
import { checkCount, LIMITS } from '../limits.js';
import { toTriple, type ScaleInput } from '../vectors.js';
import { axesOf, UNSCALED, type Axes } from './axes.js';
import { Form, hasSameArrays, keyOf, type Geometry } from './geometry.js';
import { createLayout, type Layout } from './layout.js';
import { createCompound, type Outline } from './outline.js';
import type { ShapeLibrary } from './shape-library.js';
import { copySource, countTriangles } from './source.js';

/**
 * Takes checked shapes apart into the core's, finding those that the world has already. It leaves
 * the library as it is. Use one for no longer than a call, in which none of the caller's code
 * runs: it lets an object stand for its value.
 */
export class ShapeResolver {
  readonly #library: ShapeLibrary;
  readonly #forms = new Map<string, Form>();
  readonly #geometries = new Map<string, Geometry>();
  /** Null while the children of a named shape are being resolved. */
  readonly #outlines = new Map<Shape | string, Outline | null>();
  /** By scale. */
  readonly #layouts = new Map<Outline, Map<unknown, Layout>>();
  #triangleCount: number;

  constructor(library: ShapeLibrary) {
    this.#library = library;
    this.#triangleCount = library.triangleCount;
  }

  layoutOf(shape: Shape | string, scale: ScaleInput | undefined, place: string): Layout {
    const outline = this.outlineOf(shape, place);
    return this.layOut(outline, scale, placeOfShape(shape, place));
  }

  layOut(outline: Outline, scale: ScaleInput | undefined, place: string): Layout {
    const key = typeof scale === 'object' ? toTriple(scale).join() : scale;
    const byScale = this.#layouts.get(outline) ?? new Map<unknown, Layout>();
    let layout = byScale.get(key);
    if (layout) return layout;
    const axes = scale === undefined ? UNSCALED : axesOf(scale);
    layout = createLayout(outline, axes, place, (...found) => this.#geometryOf(...found));
    this.#layouts.set(outline, byScale.set(key, layout));
    return layout;
  }

  /** `depth` counts the compounds around it. */
  outlineOf(shape: Shape | string, place: string, depth = 0): Outline {
    let outline = this.#outlines.get(shape);
    if (outline) return outline;
    if (typeof shape === 'string') {
      if (outline === null) throw cycleError(shape, place);
      this.#outlines.set(shape, null);
      outline = this.outlineOf(this.#lookUp(shape, place), placeOfShape(shape, place), depth);
    } else {
      outline =
        shape.type === 'compound'
          ? this.#compoundOf(shape, place, depth)
          : this.#formOf(shape, place);
    }
    this.#outlines.set(shape, outline);
    return outline;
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

  #compoundOf({ children }: CompoundShape, place: string, depth: number): Outline {
    checkDepth(depth + 1, place);
    const compound = createCompound(
      children.map((child, i) => {
        const where = `${place}.children[${i}].shape`;
        const outline = this.outlineOf(child.shape, where, depth + 1);
        const fields = copyFields(child, CHILD_KEYS);
        return { outline, fields, place: placeOfShape(child.shape, where) };
      }),
    );
    // A branch that was resolved before may be deep.
    checkDepth(depth + compound.depth, place);
    checkCount('children', compound.count, place);
    return compound;
  }

  #formOf(shape: SimpleShape, place: string): Form {
    const source = copySource(shape, place);
    let key = keyOf(source);
    for (let known; (known = this.#forms.get(key) ?? this.#library.forms.get(key)); key += '+') {
      if (hasSameArrays(source, known.source)) return known;
    }
    const form = new Form(key, source);
    this.#forms.set(key, form);
    return form;
  }

  #geometryOf(form: Form, axes: Axes | undefined, place: string): Geometry {
    const key = axes ? `${form.key}×${axes.join()}` : form.key;
    const known = this.#geometries.get(key) ?? this.#library.inUse.get(key);
    if (known) return known;
    this.#triangleCount += countTriangles(form.source);
    checkCount('triangles', this.#triangleCount, place);
    const geometry = { key, form, axes, handle: undefined, userCount: 0 };
    this.#geometries.set(key, geometry);
    return geometry;
  }
}

function placeOfShape(shape: Shape | string, place: string): string {
  return typeof shape === 'string' ? placeOf('shapes', shape) : place;
}

function cycleError(name: string, place: string): CairnError {
  return new CairnError(
    'bad-value',
    `${place} is ${show(name)}, which would then hold itself. Give another shape.`,
  );
}

function checkDepth(depth: number, place: string): void {
  if (depth <= LIMITS.nesting) return;
  throw new CairnError(
    'limit',
    `${place} passes the limit of compounds nested ${LIMITS.nesting} deep. ` +
      'List more children side by side.',
  );
}
