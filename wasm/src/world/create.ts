import * as v from 'valibot';
import { loadCairn, loadedCore } from '../core/load.js';
import { check } from '../format/check.js';
import { checkScene, type Scene } from '../format/scene.js';
import { fields, whole } from '../format/values.js';
import { planScene } from '../plan/plan-scene.js';
import { ShapeLibrary } from '../plan/shape-library.js';
import { applyPlan } from './apply.js';
import { DEFAULT_SETTINGS, mergeSettings } from './settings.js';
import { WorldState } from './state.js';
import { World } from './world.js';

const optionsSchema = fields({
  /** The most threads to use. For now every world runs on one. Default: 1. */
  threads: v.optional(whole(1, 1024)),
});

export interface WorldOptions extends v.InferInput<typeof optionsSchema> {}

/** Loads the WebAssembly module if need be, and makes a world: empty, or holding a scene. */
export async function createWorld(scene?: Scene, options?: WorldOptions): Promise<World> {
  await loadCairn();
  return createWorldSync(scene, options);
}

/** Like `createWorld`, once `loadCairn` or a `createWorld` has finished. */
export function createWorldSync(scene: Scene = {}, options: WorldOptions = {}): World {
  const core = loadedCore();
  check(optionsSchema, options, 'options');
  checkScene(scene);
  const library = new ShapeLibrary(scene.shapes);
  const plan = planScene(scene, library);
  const state = new WorldState(core, library);
  try {
    applyPlan(state, plan);
  } catch (error) {
    state.dispose();
    throw error;
  }
  return new World(state, mergeSettings(DEFAULT_SETTINGS, scene));
}

/**
 * A scene as the commands that the core runs to load it, for the native `cairn_replay`. The bytes
 * are understood only by the same release.
 */
export function compileScene(scene: Scene): Uint8Array {
  checkScene(scene);
  return planScene(scene, new ShapeLibrary(scene.shapes)).stream.finish();
}
