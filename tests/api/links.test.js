import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { compileScene, decodeLink, encodeLink } from 'cairn-physics';
import { assertRefused, box, sceneFiles } from './support.js';

const SCENE = {
  version: 1,
  name: 'Tas de pierres 石',
  bodies: [{ shape: box(), position: [0, 0.1, 0] }],
};

/** A link made from the manual's description alone. */
function linkOf(packed) {
  const data = Buffer.from(packed).toString('base64url');
  let hash = 2166136261n;
  for (const byte of Buffer.from(data)) hash = ((hash ^ BigInt(byte)) * 16777619n) % 2n ** 32n;
  return `v1.${data}.${hash.toString(16).padStart(8, '0')}`;
}

test('every scene file survives a link', () => {
  for (const [, scene] of sceneFiles()) {
    const link = encodeLink(scene);
    assert.equal(encodeURIComponent(link), link);
    assert.deepEqual(compileScene(decodeLink(link)), compileScene(scene));
  }
});

test('links follow the manual, and may carry more than a scene', () => {
  const packed = Buffer.from(encodeLink(SCENE).split('.')[1], 'base64url');
  assert.equal(encodeLink(SCENE), linkOf(packed));
  assert.deepEqual(JSON.parse(inflateRawSync(packed)), { scene: SCENE });
  const later = linkOf(deflateRawSync(JSON.stringify({ scene: SCENE, inputs: [] })));
  assert.deepEqual(decodeLink(later), SCENE);
});

test('typed arrays, vectors of any class and -0 give the same world after a link', () => {
  const points = Float32Array.from({ length: 9000 }, (_, i) => Math.sin(i * i));
  points[0] = -0;
  const position = Object.create({ x: 1, y: -0, z: 3 });
  const scene = { bodies: [{ shape: { type: 'hull', points }, position }] };
  assert.deepEqual(compileScene(decodeLink(encodeLink(scene))), compileScene(scene));
});

test('a link opens inside a URL, wrapped, percent-encoded or before a full stop', () => {
  const link = encodeLink(SCENE);
  const forms = [
    `#${link}`,
    `https://example.com/cairn/?a=1#${link}.`,
    link.replace(/.{20}/g, '$&\r\n '),
    `/cairn/%23${link.replaceAll('.', '%2E')}`,
  ];
  for (const form of forms) assert.deepEqual(decodeLink(form), SCENE);
});

test('a link cut off anywhere says so', () => {
  const link = encodeLink(SCENE);
  for (let length = 2; length < link.length; length++) {
    assertRefused(() => decodeLink(link.slice(0, length)), 'bad-link', 'cut off');
  }
});

test('a changed, foreign or later link gets a plain message', () => {
  const link = encodeLink(SCENE);
  const changed = link.slice(0, 9) + (link[9] === 'A' ? 'B' : 'A') + link.slice(10);
  assertRefused(() => decodeLink(changed), 'bad-link', 'changed');
  assertRefused(() => decodeLink(linkOf([0xff, 0xff, 0xff])), 'bad-link', 'changed');
  assertRefused(() => decodeLink('#about'), 'bad-link', 'not a link');
  assertRefused(() => decodeLink(link.replace('v1', 'v2')), 'unsupported-version', 'later');
  assertRefused(() => decodeLink(linkOf(deflateRawSync('{"scene":{"a":1}}'))), 'unknown-key');
});

test('links stop at 16 MB, both ways', () => {
  const scene = { name: 'a'.repeat(16 * 2 ** 20) };
  assertRefused(() => encodeLink(scene), 'limit', '16 MB', 'file');
  const link = linkOf(deflateRawSync(JSON.stringify({ scene })));
  assertRefused(() => decodeLink(link), 'limit', '16 MB');
});
