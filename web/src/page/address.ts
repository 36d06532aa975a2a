import { decodeLink, encodeLink, type Scene } from 'cairn-physics';
import { CATALOG, OPENING_SCENE } from './catalog.js';

const EXAMPLE = '#example=';

/** A scene, and its id if it is one of the catalog's. */
export interface Choice {
  scene: Scene;
  id?: string;
}

export const OPENING: Choice = { scene: CATALOG.get(OPENING_SCENE)!, id: OPENING_SCENE };

export function fragmentOfExample(id: string): string {
  return EXAMPLE + encodeURIComponent(id);
}

/** A fragment that holds the scene itself, so that it outlives any change to the catalog. */
export function fragmentOfScene(scene: Scene): string {
  return `#${encodeLink(scene)}`;
}

/** Throws if the fragment is damaged, or names no scene. */
export function readFragment(fragment: string): Choice {
  if (fragment === '') return OPENING;
  if (!fragment.startsWith(EXAMPLE)) return { scene: decodeLink(fragment.slice(1)) };
  for (const [id, scene] of CATALOG) if (fragmentOfExample(id) === fragment) return { scene, id };
  throw new Error('It names an example that this viewer does not have.');
}
