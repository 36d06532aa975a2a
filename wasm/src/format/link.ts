// The browser build of fflate runs in Node too, and imports none of Node's modules.
import { deflateSync, Inflate } from 'fflate/browser';
import { CairnError, show } from '../errors.js';
import { checkBytes } from '../limits.js';
import { toQuadruple, toTriple, type Quaternion } from '../vectors.js';
import { checkIsObject } from './check.js';
import { checkScene, type Scene } from './scene.js';
import { parseJson } from './text.js';

const VERSION = 1;
const TOO_BIG_REMEDY = 'Share it as a file.';

/** Deflate expands at most about a thousandfold, so a piece overshoots the limit by 1 MB at most. */
const PIECE_BYTES = 1024;

/** The text for a URL's fragment, without the "#". */
export function encodeLink(scene: Scene): string {
  checkScene(scene);
  const bytes = new TextEncoder().encode(JSON.stringify({ scene }, toPlain));
  checkBytes('linkBytes', bytes.length, TOO_BIG_REMEDY);
  const data = toBase64Url(deflateSync(bytes, { level: 9 }));
  return `v${VERSION}.${data}.${checksum(data)}`;
}

/** Takes what `encodeLink` gave, or a whole URL with that as its fragment. */
export function decodeLink(text: string): Scene {
  if (typeof text !== 'string') throw badLink(`The link is ${show(text)}. Give a string.`);
  const [, version, data = '', sum] = /^v(\d+)(?:\.([\w-]*)(?:\.(\w*))?|$)/.exec(tidy(text)) ?? [];
  if (version === undefined) {
    throw badLink('This is not a link to a Cairn scene. Check that all of it was copied.');
  }
  if (Number(version) > VERSION) {
    throw new CairnError(
      'unsupported-version',
      'This link was made by a later release of Cairn. Update, or reload the page, to open it.',
    );
  }
  if (sum === undefined || sum.length < 8) {
    throw badLink('This link is cut off. Ask for it again, and copy all of it.');
  }
  if (sum !== checksum(data)) throw damagedLink();
  const envelope = parseJson(unpack(data));
  checkIsObject(envelope, "The link's content");
  const { scene } = envelope;
  checkScene(scene);
  return scene;
}

const badLink = (message: string) => new CairnError('bad-link', message);
const damagedLink = () => badLink('This link was changed on its way. Ask for it again.');

/** Undoes what chat and mail programs do to a link: percent-encoding and wrapping. */
function tidy(text: string): string {
  const decoded = text.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return decoded.slice(decoded.lastIndexOf('#') + 1).replace(/\s/g, '');
}

/** Typed arrays, and vectors of any class, become lists. */
function toPlain(_key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float32Array);
  const vector = value as Quaternion | undefined;
  if (typeof vector?.x !== 'number') return value;
  return typeof vector.w === 'number' ? toQuadruple(vector) : toTriple(vector);
}

/** FNV-1a. */
function checksum(data: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < data.length; i++) hash = Math.imul(hash ^ data.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

function toBase64Url(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    binary += String.fromCharCode(...bytes.subarray(start, start + PIECE_BYTES));
  }
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function unpack(data: string): string {
  const decoder = new TextDecoder();
  let [text, byteCount] = ['', 0];
  const inflate = new Inflate((bytes, isLast) => {
    byteCount += bytes.length;
    checkBytes('linkBytes', byteCount, TOO_BIG_REMEDY);
    text += decoder.decode(bytes, { stream: !isLast });
  });
  try {
    const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
    for (let start = 0; start < binary.length; start += PIECE_BYTES) {
      const piece = binary.slice(start, start + PIECE_BYTES);
      const bytes = Uint8Array.from(piece, (character) => character.charCodeAt(0));
      inflate.push(bytes, start + PIECE_BYTES >= binary.length);
    }
  } catch (error) {
    throw error instanceof CairnError ? error : damagedLink();
  }
  return text;
}
