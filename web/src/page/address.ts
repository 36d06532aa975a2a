import { decodeLink, Recording, sceneId } from 'cairn-physics/replay';
import { CATALOG, OPENING_SCENE } from './catalog.js';

const EXAMPLE = '#example=';

export function fragmentOfExample(id: string): string {
  return EXAMPLE + encodeURIComponent(id);
}

export function recordingOfExample(id = OPENING_SCENE): Recording {
  const scene = CATALOG.get(id);
  if (!scene) throw new Error('It names an example that this viewer does not have.');
  return new Recording(scene, scene);
}

/** The id of a recording's scene, if that is one of the catalog's, unchanged. */
export function exampleOf({ scene }: Recording): string | undefined {
  const namesakes = [...CATALOG].filter(([, { name }]) => name === scene.name);
  return namesakes.find(([, own]) => sceneId(own) === sceneId(scene))?.[0];
}

/** Throws if the fragment is damaged, or names no scene. */
export async function readFragment(fragment: string): Promise<Recording> {
  if (fragment === '') return recordingOfExample();
  if (!fragment.startsWith(EXAMPLE)) return decodeLink(fragment, CATALOG.values());
  return recordingOfExample(/^[\w-]*/.exec(fragment.slice(EXAMPLE.length))![0]);
}
