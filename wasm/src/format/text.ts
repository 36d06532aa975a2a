import { CairnError, show } from '../errors.js';
import { checkBytes, LIMITS } from '../limits.js';
import { findJsonFault } from './json-fault.js';
import { checkScene, type Scene } from './scene.js';

/**
 * Reads a scene file's text, and checks its keys, types and ranges. What depends on several values,
 * such as a joint's indices, is checked by `createWorld`.
 */
export function parseScene(text: string): Scene {
  const scene = readJson(text);
  checkScene(scene);
  return scene;
}

/** Of a whole file. */
export function readJson(text: string): unknown {
  if (typeof text !== 'string') {
    throw new CairnError('bad-value', `The scene's text is ${show(text)}. Give a string of JSON.`);
  }
  checkBytes('fileBytes', text.length, 'Name repeated shapes, or use generators.');
  return parseJson(text.replace(/^\uFEFF/, ''));
}

export function parseJson(text: string): unknown {
  checkNesting(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const { offset, wanted } = findJsonFault(text);
    const found = offset < text.length ? `has ${show(wordAt(text, offset))}` : 'ends';
    throw new CairnError(
      'bad-json',
      `At ${lineAndColumn(text, offset)} the text ${found}, where JSON needs ${wanted}.`,
      { cause },
    );
  }
}

function checkNesting(text: string): void {
  let depth = 0;
  let isInString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '"') isInString = !isInString;
    else if (isInString) i += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > LIMITS.nesting) {
      throw new CairnError(
        'limit',
        `At ${lineAndColumn(text, i)} the text passes the limit of nesting ${LIMITS.nesting} ` +
          'deep. No scene needs that: look for brackets that are not closed.',
      );
    }
  }
}

function wordAt(text: string, offset: number): string {
  return /^\w+|^./su.exec(text.slice(offset, offset + 20))![0];
}

function lineAndColumn(text: string, offset: number): string {
  let [line, lineStart] = [1, 0];
  for (let i = 0; i < offset; i++) {
    if (text[i] === '\n') [line, lineStart] = [line + 1, i + 1];
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}
