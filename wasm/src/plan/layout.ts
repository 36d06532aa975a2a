// How a body's shape comes apart into colliders.
import type { CompoundChild, ResolvedShape } from '../format/shapes.js';
import { toFrame, toQuadruple, toTriple, type Frame } from '../vectors.js';
import type { Geometry } from './geometry.js';

/** A shape, placed in its body's own frame. */
export interface Collider extends Frame {
  readonly shape: ResolvedShape;
}

export interface Part {
  readonly geometry: Geometry;
  /** The place and material that a compound gave it. Absent when the body has a simple shape. */
  readonly child?: Omit<CompoundChild, 'shape'>;
}

export interface Layout {
  readonly parts: readonly Part[];
  readonly colliders: readonly Collider[];
}

const AT_ORIGIN = toFrame();

export function createLayout(parts: readonly Part[]): Layout {
  const colliders = parts.map(({ geometry, child }) => {
    const frame = child ? toFrame(child.position, child.rotation) : AT_ORIGIN;
    return Object.freeze({ shape: geometry.shape, ...frame });
  });
  return { parts, colliders: Object.freeze(colliders) };
}

export function copyChild(child: Omit<CompoundChild, 'shape'>): Omit<CompoundChild, 'shape'> {
  const { position, rotation, density, friction, restitution, rollingResistance } = child;
  return {
    position: position && toTriple(position),
    rotation: rotation && toQuadruple(rotation),
    density,
    friction,
    restitution,
    rollingResistance,
  };
}
