// The programs and libraries that building and testing need, and where each can be had.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import {
  findCondaEnvironment,
  installSystemPackages,
  provideCondaEnvironment,
} from './installers.js';
import { Failure, findProgram } from './process.js';

/**
 * @typedef {object} Tool
 * @property {() => string | undefined} find Its path, if it is there.
 * @property {import('./installers.js').SystemPackages} system
 * @property {string[]} [conda] Tried when the system's packages cannot be installed.
 */

/** @param {string} name */
const everywhere = (name) => ({ 'apt-get': [name], dnf: [name], pacman: [name], brew: [name] });

/** @satisfies {Record<string, Tool>} */
const TOOLS = {
  cmake: { find: () => findProgram('cmake'), system: everywhere('cmake'), conda: ['cmake'] },
  make: { find: () => findProgram('make'), system: everywhere('make'), conda: ['make'] },
  cc: {
    find: () => findProgram(process.env.CC || 'gcc', 'cc'),
    system: {
      'apt-get': ['gcc', 'libc6-dev'],
      dnf: ['gcc', 'libasan', 'libubsan'],
      pacman: ['gcc'],
    },
  },
  clang: {
    find: () => findProgram('clang'),
    system: { ...everywhere('clang'), 'apt-get': ['clang', 'libc6-dev'] },
  },
  cmocka: {
    find: () => findHeader('cmocka.h'),
    system: { ...everywhere('cmocka'), 'apt-get': ['libcmocka-dev'], dnf: ['libcmocka-devel'] },
  },
  // Releases of these two disagree in small ways. The source is kept clean under 14.
  'clang-format': {
    find: () => findProgram('clang-format-14', 'clang-format'),
    system: { ...everywhere('clang-format'), dnf: ['clang-tools-extra'], pacman: ['clang'] },
    conda: ['clang-format'],
  },
  'clang-tidy': {
    find: () => findProgram('clang-tidy-14', 'clang-tidy'),
    system: { 'apt-get': ['clang-tidy'], dnf: ['clang-tools-extra'], pacman: ['clang'] },
    conda: ['clang-tools'],
  },
  chromium: { find: () => findBrowser('chromium'), system: everywhere('chromium') },
  firefox: {
    find: () => findBrowser('firefox'),
    system: { ...everywhere('firefox'), 'apt-get': ['firefox-esr'] },
  },
  jsc: {
    find: () =>
      findProgram('jsc', '/System/Library/Frameworks/JavaScriptCore.framework/Helpers/jsc'),
    system: { 'apt-get': ['libjavascriptcoregtk-4.0-bin'] },
  },
};

/**
 * The path of a tool, which is installed first if it is missing.
 * @param {keyof typeof TOOLS} name
 */
export async function provide(name) {
  /** @type {Tool} */
  const tool = TOOLS[name];
  if (!tool.find() && tool.conda) addToPath(findCondaEnvironment(name, tool.conda));
  if (!tool.find()) await installSystemPackages(tool.system);
  if (!tool.find() && tool.conda) addToPath(await provideCondaEnvironment(name, tool.conda));
  const path = tool.find();
  if (path) return path;
  throw new Failure(
    `${name} is missing and could not be installed. Install it (on Debian: ` +
      `sudo apt-get install ${tool.system['apt-get']?.join(' ')}), then run this again.`,
  );
}

/** @param {string | undefined} environment */
function addToPath(environment) {
  if (environment) process.env.PATH += delimiter + join(environment, 'bin');
}

/** @param {string} name */
function findHeader(name) {
  const prefixes = (process.env.CMAKE_PREFIX_PATH ?? '').split(delimiter).filter(Boolean);
  return [...prefixes, '/usr', '/usr/local', '/opt/homebrew']
    .map((prefix) => join(prefix, 'include', name))
    .find((path) => existsSync(path));
}

const BROWSERS = {
  chromium: [
    'chromium',
    'chromium-browser',
    'google-chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ],
  firefox: ['firefox-esr', 'firefox', '/Applications/Firefox.app/Contents/MacOS/firefox'],
};

/**
 * The browser that the variable CHROMIUM or FIREFOX names, or else one in a usual place.
 * @param {keyof typeof BROWSERS} name
 */
export function findBrowser(name) {
  const variable = name.toUpperCase();
  const setting = process.env[variable];
  if (!setting) return findProgram(...BROWSERS[name]);
  const path = findProgram(setting);
  if (path) return path;
  throw new Failure(`${variable} is "${setting}", which is not a program. Correct or unset it.`);
}
