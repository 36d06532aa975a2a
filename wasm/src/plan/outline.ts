// A shape as it was given, with names looked up: what is saved, and what a new scale starts from.
import type { CompoundChild } from '../format/shapes.js';
import { Form } from './geometry.js';

export type ChildFields = Omit<CompoundChild, 'shape'>;

export interface Branch {
  readonly outline: Outline;
  readonly fields: ChildFields;
  /** What its shape was made from, for messages. */
  readonly place: string;
}

/** Outlines never change, so compounds share them. */
export interface Compound {
  readonly branches: readonly Branch[];
  /** Of simple shapes, at any depth. */
  readonly count: number;
  /** Of compounds in compounds, from 1. */
  readonly depth: number;
}

export type Outline = Form | Compound;

export function countOf(outline: Outline): number {
  return outline instanceof Form ? 1 : outline.count;
}

export function createCompound(branches: readonly Branch[]): Compound {
  let [count, depth] = [0, 0];
  for (const { outline } of branches) {
    count += countOf(outline);
    depth = Math.max(depth, outline instanceof Form ? 0 : outline.depth);
  }
  return { branches, count, depth: depth + 1 };
}
