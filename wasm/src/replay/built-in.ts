// The scenes that ship with the package, in every form that was ever released.
import { CairnError, show } from '../errors.js';
import type { Scene } from '../format/scene.js';
import { suggest } from '../format/suggest.js';
import { ARCHIVE } from './archive/index.js';
import { digest } from './digest.js';
import { laterRelease } from './envelope.js';
import { toPlain } from './plain.js';

/** A scene's name by its content: sixteen hexadecimal digits. */
export function sceneId(scene: Scene): string {
  return digest(JSON.stringify(toPlain(scene)));
}

export function isBuiltIn(id: string): boolean {
  return ARCHIVE.some((entry) => entry.id === id);
}

/** A new copy of a scene of the viewer's, by its name, such as 'pyramid', or by its `sceneId`. */
export async function loadBuiltInScene(name: string): Promise<Scene> {
  const entry = ARCHIVE.find((each) => each.name === name || each.id === name);
  if (entry) return JSON.parse((await entry.load()).default);
  if (/^[\da-f]{16}$/.test(name)) throw laterRelease('scene');
  const names = [...new Set(ARCHIVE.map((each) => each.name))];
  throw new CairnError(
    'bad-value',
    `${show(name)} is not a built-in scene. ${suggest(String(name), names)}They are ${names.join(', ')}.`,
  );
}
