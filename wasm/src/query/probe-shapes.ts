// The shapes that queries are made with. They are disabled bodies of a second world, so the world
// that is asked never sees them, and they are built by the same code as its own.
import { body as bodySchema } from '../format/bodies.js';
import { check } from '../format/check.js';
import { areEqual } from '../plan/arrays.js';
import { Plan } from '../plan/plan.js';
import { ShapeLibrary } from '../plan/shape-library.js';
import { isList } from '../vectors.js';
import { applyPlan } from '../world/apply.js';
import type { Body } from '../world/body.js';
import { WorldState } from '../world/state.js';

const MOST_KEPT = 16;

/** Past these a shape is not compared, but checked and built anew. It may be an endless one. */
const MOST_DEPTH = 24;
const MOST_TOKENS = 200_000;

const [OPENING, CLOSING, TOO_LARGE] = [Symbol(), Symbol(), Symbol()];

interface Kept {
  readonly tokens: readonly unknown[];
  readonly body: Body;
}

export class ProbeShapes {
  readonly #world: WorldState;
  #home: WorldState | undefined;
  /** The latest used comes first. */
  readonly #kept: Kept[] = [];
  /** The first `#count` spell out the shape in hand, which its owner may have changed. */
  readonly #tokens: unknown[] = [];
  #count = 0;

  constructor(world: WorldState) {
    this.#world = world;
  }

  /** A shape that was used lately is known by value, with no check and no allocation. */
  bodyOf(shape: unknown, scale: unknown, place: string): Body {
    this.#count = 0;
    const isSpelt = this.#spell(shape, 0, true) && this.#spell(scale, 0, false);
    const kept = this.#kept;
    let at = isSpelt ? 0 : kept.length;
    while (at < kept.length && !this.#isSpelling(kept[at]!.tokens)) at++;
    const found = kept[at] ?? {
      body: this.#build(shape, scale, place),
      tokens: isSpelt ? this.#tokens.slice(0, this.#count).map(copyToken) : [TOO_LARGE],
    };
    for (; at > 0; at--) kept[at] = kept[at - 1]!;
    kept[0] = found;
    if (kept.length > MOST_KEPT) kept.pop()!.body.remove();
    return found.body;
  }

  dispose(): void {
    this.#home?.dispose();
  }

  #build(shape: unknown, scale: unknown, place: string): Body {
    const definition = { type: 'static', shape, scale, enabled: false };
    check(bodySchema, definition, place);
    const { core, library } = this.#world;
    this.#home ??= new WorldState(core, new ShapeLibrary());
    this.#home.library.named = library.named;
    const plan = new Plan(this.#home.library);
    plan.addBody(definition, place);
    return applyPlan(this.#home, plan).bodies[0]!;
  }

  #add(token: unknown): boolean {
    this.#tokens[this.#count++] = token;
    return this.#count < MOST_TOKENS;
  }

  #spell(value: unknown, depth: number, isShape: boolean): boolean {
    if (depth > MOST_DEPTH) return false;
    if (isShape && typeof value === 'string') {
      return this.#spell(this.#world.library.named.get(value), depth + 1, false);
    }
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) {
      return this.#add(value);
    }
    const object = value as Record<string, unknown>;
    let isSpelt = this.#add(OPENING);
    if (isList(value)) {
      for (const item of value) isSpelt &&= this.#spell(item, depth + 1, false);
    } else if ('x' in object) {
      // The components of a vector may be getters, and its other keys mean nothing.
      for (const key of ['x', 'y', 'z', 'w']) isSpelt &&= this.#add(key) && this.#add(object[key]);
    } else {
      for (const key in object) {
        isSpelt &&= this.#add(key) && this.#spell(object[key], depth + 1, key === 'shape');
      }
    }
    return isSpelt && this.#add(CLOSING);
  }

  #isSpelling(tokens: readonly unknown[]): boolean {
    if (tokens.length !== this.#count) return false;
    for (let i = 0; i < tokens.length; i++) {
      const old = tokens[i];
      const fresh = this.#tokens[i];
      if (old !== fresh && !(isTyped(old) && isTyped(fresh) && areEqual(old, fresh))) return false;
    }
    return true;
  }
}

const isTyped = (token: unknown): token is Float64Array => ArrayBuffer.isView(token);

/** Not by `slice`, which on a Node Buffer copies nothing. */
const copyToken = (token: unknown) => (isTyped(token) ? Float64Array.from(token) : token);
