import type { Scene } from 'cairn-physics';

export const OPENING_SCENE = 'avalanche';

const files = import.meta.glob<Scene>('../../../scenes/*.json', { eager: true, import: 'default' });

/** Whatever is in scenes/, by file name without its extension, the opening scene first. */
export const CATALOG: ReadonlyMap<string, Scene> = new Map(
  Object.entries(files)
    .map(
      ([path, scene]) => [path.slice(path.lastIndexOf('/') + 1, -'.json'.length), scene] as const,
    )
    .toSorted(([a], [b]) => Number(b === OPENING_SCENE) - Number(a === OPENING_SCENE)),
);
