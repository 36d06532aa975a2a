import type { CoreExports, Result } from '../core/exports.js';

/** The functions of c/decompose_exports.c, which gives each one's use of the exchange. */
export interface DecomposeExports extends CoreExports {
  decompose_create(): number;
  decompose_begin(
    job: number,
    vertices: number,
    vertexCount: number,
    indices: number,
    triangleCount: number,
  ): Result;
  decompose_advance(job: number): Result;
  decompose_finish(job: number): Result;
  decompose_destroy(job: number): void;
}
