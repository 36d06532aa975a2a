import type { Result } from '../core/exports.js';

/** The functions of c/query_exports.c. */
export interface QueryExports {
  world_raycast(world: number): Result;
}
