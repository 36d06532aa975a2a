import { CairnError, showCount } from './errors.js';

const MEGABYTE = 1024 * 1024;

/** Past these, input is refused before anything is allocated for it. */
export const LIMITS = Object.freeze({
  /** In a world, after generators. */
  bodies: 500_000,
  /** In a world, after generators. */
  joints: 500_000,
  /** Of one body, once its compounds are flattened. */
  children: 100_000,
  /** The children of all the bodies of a world. */
  colliders: 5_000_000,
  /** In the distinct meshes and height fields of a world. */
  triangles: 5_000_000,
  /** In one hull or mesh. */
  points: 15_000_000,
  /** Of a scene's text. */
  fileBytes: 256 * MEGABYTE,
  /** Unpacked from a link. */
  linkBytes: 16 * MEGABYTE,
  /** Of brackets in a scene's text, and of compounds in compounds. */
  nesting: 64,
});

export function checkCount(
  kind: 'bodies' | 'joints' | 'children' | 'colliders' | 'triangles' | 'points',
  count: number,
  place: string,
): void {
  if (count <= LIMITS[kind]) return;
  throw new CairnError(
    'limit',
    `${place} would make ${showCount(count)} ${kind}, ` +
      `but the limit is ${showCount(LIMITS[kind])}. Use fewer ${kind}.`,
  );
}

export function checkBytes(kind: 'fileBytes' | 'linkBytes', bytes: number, remedy: string): void {
  if (bytes <= LIMITS[kind]) return;
  const what = kind === 'fileBytes' ? 'a scene file' : 'a link';
  throw new CairnError(
    'limit',
    `The scene is over the limit of ${LIMITS[kind] / MEGABYTE} MB for ${what}. ${remedy}`,
  );
}
