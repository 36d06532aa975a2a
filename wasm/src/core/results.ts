import { CairnError, type CairnErrorCode } from '../errors.js';
import type { Result } from './exports.js';

export const OK = 0;
export const NO_MEMORY = 1;

/** In the order of `cairn_result`. Most are forestalled by checks that can say more. */
const FAILURES: readonly (readonly [CairnErrorCode, string])[] = [
  ['out-of-memory', 'needs more memory than there is. Dispose of unused worlds, or use less.'],
  ['not-finite', 'leads to a number too large to hold. Use smaller values.'],
  ['out-of-range', 'has a value outside the range that can be simulated. Use a less extreme one.'],
  ['stale-handle', 'names something that was removed. Drop the handle.'],
  ['limit', 'would pass the limit on bodies, joints or triangles. Use fewer.'],
  [
    'degenerate-shape',
    'has no area: its points lie on one line, or all its triangles do, or its scale flattens it. ' +
      'Spread the points out.',
  ],
  ['bad-index', 'has an index past the last vertex. Indices count vertices, from 0.'],
  ['wrong-body-type', 'does not apply to this type of body. Use a dynamic one.'],
  ['same-body', 'pairs a body with itself. Give two different bodies.'],
];

export function failure(result: Result, place: string): CairnError {
  const [code, text] = FAILURES[result - 1] ?? [
    'load-failed',
    'was not understood by cairn.wasm. Use the one that came with this release.',
  ];
  return new CairnError(code, `${place} ${text}`);
}

export function expectOk(result: Result, place: string): void {
  if (result !== OK) throw failure(result, place);
}
