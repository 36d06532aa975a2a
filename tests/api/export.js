// Reads exported files with code that is not ours.
import assert from 'node:assert/strict';
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, LoopOnce } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Has the Khronos validator pass a .glb, and loads it with three.js. */
export async function loadGlb(bytes) {
  const { issues } = await validateBytes(bytes);
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity < 2),
    [],
  ); // Errors, warnings.
  const { scene, animations } = await new GLTFLoader().parseAsync(
    Uint8Array.from(bytes).buffer,
    '',
  );
  const mixer = new AnimationMixer(scene);
  const action = animations[0] && mixer.clipAction(animations[0]).setLoop(LoopOnce);
  if (action) action.clampWhenFinished = true;
  return {
    scene,
    duration: animations[0]?.duration ?? 0,
    /** The nodes that can be seen at a time (s). */
    shownAt(time) {
      action?.reset().play();
      mixer.setTime(Math.fround(time));
      scene.updateMatrixWorld();
      return scene.children.filter(({ scale }) => scale.x > 0);
    },
  };
}

/** By RFC 4180, as objects keyed by the header. */
export function parseCsv(text) {
  const rows = [[]];
  const cells = [...text.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/gy)];
  assert.equal(cells.map(([all]) => all).join(''), text);
  for (const [, quoted, bare, end] of cells) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end !== ',') rows.push([]);
  }
  const [header, ...body] = rows.slice(0, -1);
  assert.ok(body.every((row) => row.length === header.length));
  return body.map((row) => Object.fromEntries(row.map((cell, i) => [header[i], cell])));
}
