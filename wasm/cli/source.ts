// Reads whatever a command is given to work on.
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { LIMITS } from 'cairn-physics';
import { decodeLink, loadBuiltInScene, parseRecording, Recording } from 'cairn-physics/replay';
import { EXIT, Failure } from './command.js';

const LINK = /^\W*(https?(:|%3a)|v\d+(\.|%2e)(?!json$))|#|%23/i;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

/** A file, a link, or "-" for standard input. A file may hold a scene, a recording or a link. */
export async function readSource(source: string): Promise<Recording> {
  if (LINK.test(source) && !existsSync(source)) return readLink(source);
  const bytes = source === '-' ? await buffer(process.stdin) : await readWhole(source);
  const isWide = bytes[0] === 0xff && bytes[1] === 0xfe; // As Windows PowerShell writes.
  const text = new TextDecoder(isWide ? 'utf-16le' : 'utf-8').decode(bytes);
  return !text.includes('{') && LINK.test(text) ? readLink(text) : parseRecording(text);
}

/** A URL is never fetched: all that matters is in its fragment. */
async function readLink(link: string): Promise<Recording> {
  const example = /#example=([\w-]+)/.exec(link)?.[1];
  return example ? new Recording(await loadBuiltInScene(example)) : decodeLink(link);
}

async function readWhole(path: string): Promise<Uint8Array> {
  let reason = `it is over the limit of ${LIMITS.fileBytes / 2 ** 20} MB`;
  try {
    if ((await stat(path)).size <= LIMITS.fileBytes) return await readFile(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    reason = REASONS[code] ?? message;
  }
  throw new Failure(EXIT.badInput, `${path} could not be read: ${reason}.`);
}
