// Bytes to and from the text of a link: v1.DATA.CHECK.
// The browser build of fflate runs in Node too, and imports none of Node's modules.
import { deflateSync, Inflate } from 'fflate/browser';
import { CairnError, show } from '../errors.js';
import { checkBytes } from '../limits.js';
import { digest } from './digest.js';

const VERSION = 1;

/** Deflate expands at most about a thousandfold, so a piece overshoots the limit by 1 MB at most. */
const PIECE_BYTES = 1024;

export function seal(bytes: Uint8Array): string {
  checkLinkBytes(bytes.length);
  const data = toBase64Url(deflateSync(bytes, { level: 9 }));
  return `v${VERSION}.${data}.${checksum(data)}`;
}

export function unseal(text: string): Uint8Array {
  if (typeof text !== 'string') throw badLink(`The link is ${show(text)}. Give a string.`);
  const [, version, data = '', sum = ''] =
    /(?:^|#)v(\d+)(?:\.([^.]*)(?:\.(.{0,8}))?|$)/.exec(tidy(text)) ?? [];
  if (version === undefined) {
    throw badLink('This is not a link to a Cairn scene. Check that all of it was copied.');
  }
  if (Number(version) > VERSION) throw laterRelease('link');
  if (!/^\w{8}$/.test(sum))
    throw badLink('This link is cut off. Ask for it again, and copy all of it.');
  if (version !== String(VERSION) || sum !== checksum(data)) throw damagedLink();
  return inflate(data);
}

export function checkLinkBytes(bytes: number): void {
  checkBytes('linkBytes', bytes, 'Share it as a file.');
}

export function damagedLink(): CairnError {
  return badLink('This link was changed on its way. Ask for it again.');
}

export function laterRelease(what: string): CairnError {
  return new CairnError(
    'unsupported-version',
    `This ${what} was made by a later release of Cairn. Update, or reload the page, to open it.`,
  );
}

const badLink = (message: string) => new CairnError('bad-link', message);
const checksum = (data: string) => digest(data).slice(0, 8);

/** Undoes what chat and mail programs do: wrapping, quoting, and percent-encoding, even twice. */
function tidy(text: string): string {
  const unwrap = (part: string) => part.replace(/[^!-~]|[<>\\]/g, '');
  const decoded = unwrap(text).replace(/%(?:25)*([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return unwrap(decoded);
}

function toBase64Url(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    binary += String.fromCharCode(...bytes.subarray(start, start + PIECE_BYTES));
  }
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function inflate(data: string): Uint8Array {
  const pieces: Uint8Array[] = [];
  let byteCount = 0;
  const stream = new Inflate((bytes) => {
    checkLinkBytes((byteCount += bytes.length));
    pieces.push(bytes);
  });
  try {
    const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
    for (let start = 0; start < binary.length; start += PIECE_BYTES) {
      const piece = binary.slice(start, start + PIECE_BYTES);
      const bytes = Uint8Array.from(piece, (character) => character.charCodeAt(0));
      stream.push(bytes, start + PIECE_BYTES >= binary.length);
    }
  } catch (error) {
    throw error instanceof CairnError ? error : damagedLink();
  }
  return concatenate(pieces);
}

export function concatenate(pieces: readonly ArrayLike<number>[]): Uint8Array {
  const all = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    all.set(piece, at);
    at += piece.length;
  }
  return all;
}
