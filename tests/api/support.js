import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import {
  CairnError,
  createWorldSync,
  loadCairn,
  parseScene,
  TRANSFORM_STRIDE,
} from 'cairn-physics';

export const G = 9.81;
export const STEP = 1 / 60;
export const WEIGHTLESS = { gravity: [0, 0, 0], sleep: false };

export const box = (x = 1, y = x, z = x) => ({ type: 'box', size: [x, y, z] });
export const sphere = (radius = 0.5) => ({ type: 'sphere', radius });

/** Each child is a shape, or what a scene has for a child. */
export const compound = (...children) => ({
  type: 'compound',
  children: children.map((child) => (child.shape ? child : { shape: child })),
});

/** Its top is y = 0. */
export const floor = () => ({ type: 'static', shape: box(100, 2, 100), position: [0, -1, 0] });

/** A world that is disposed when the test ends. */
export async function open(context, scene) {
  await loadCairn();
  const world = createWorldSync(scene);
  context.after(() => world.dispose());
  return world;
}

export function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
  return world;
}

export const toList = ({ x, y, z, w }) => (w === undefined ? [x, y, z] : [x, y, z, w]);

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** The seven numbers of a body in a transform buffer. */
export function poseIn(buffer, { slot }) {
  return [...buffer.subarray(slot * TRANSFORM_STRIDE, (slot + 1) * TRANSFORM_STRIDE)];
}

/** Compares numbers, lists or vectors, component by component. */
export function assertNear(actual, expected, tolerance = 1e-5) {
  const [got, wanted] = [actual, expected].map((value) =>
    value.x === undefined ? [value].flat() : toList(value),
  );
  const isNear = wanted.every((value, i) => Math.abs(got[i] - value) <= tolerance);
  assert.ok(got.length === wanted.length && isNear, `[${got}] is not [${wanted}] ± ${tolerance}`);
}

/** Asserts a CairnError of this code, whose message has every one of the phrases. */
export function assertRefused(action, code, ...phrases) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof CairnError, error);
    assert.equal(error.code, code, `${error.code}, not ${code}: ${error.message}`);
    for (const phrase of phrases) {
      assert.ok(error.message.includes(phrase), `no "${phrase}" in: ${error.message}`);
    }
    return true;
  });
}

/** Every file in scenes/, as [name, scene]. */
export function sceneFiles() {
  const folder = new URL('../../scenes/', import.meta.url);
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => [name, parseScene(readFileSync(new URL(name, folder), 'utf8'))]);
}
