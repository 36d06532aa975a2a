import { CairnError } from '../errors.js';
import { moduleUrl } from '../module-url.js';
import { Core } from './core.js';

/** Where cairn.wasm is, or the file itself in any form. */
export type CairnSource = string | URL | Response | BufferSource | WebAssembly.Module;

let core: Core | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the WebAssembly module, by default from beside this package's entry. `createWorld` calls
 * it, so it is needed only to give another source or before `createWorldSync`. Once a call has
 * succeeded, later ones do nothing.
 */
export function loadCairn(source?: CairnSource): Promise<void> {
  loading ??= instantiate(source).then(
    (instance) => {
      core = instance;
    },
    (cause: unknown) => {
      loading = undefined;
      throw loadError(cause, source);
    },
  );
  return loading;
}

export function loadedCore(): Core {
  if (core) return core;
  throw new CairnError(
    'not-loaded',
    'createWorldSync was called before Cairn had loaded. First await loadCairn(), ' +
      'or await createWorld() instead.',
  );
}

async function instantiate(source: CairnSource = moduleUrl()): Promise<Core> {
  const module =
    source instanceof WebAssembly.Module ? source : await WebAssembly.compile(await read(source));
  return new Core(await WebAssembly.instantiate(module, importsFor(module)));
}

async function read(source: CairnSource): Promise<BufferSource> {
  const isAddress = typeof source === 'string' || source instanceof URL;
  if (isAddress && isNode() && isOnDisk(String(source))) return readFromDisk(String(source));
  const given = isAddress ? await fetch(source) : source;
  if (!(given instanceof Response)) return given as BufferSource;
  if (!given.ok) throw new Error(`the server answered ${given.status}`);
  return given.arrayBuffer();
}

function isNode(): boolean {
  const { process } = globalThis as { process?: { versions?: { node?: string } } };
  return process?.versions?.node !== undefined;
}

/** A scheme has two letters or more, which sets it apart from a Windows drive. */
function isOnDisk(address: string): boolean {
  return address.startsWith('file:') || !/^[a-z][a-z\d+.-]+:/i.test(address);
}

/** Asks Node for its module at run time, so that no bundler sees an import of it. */
function readFromDisk(address: string): Promise<BufferSource> {
  const { process } = globalThis as unknown as {
    process: {
      getBuiltinModule(name: string): { readFile(path: string | URL): Promise<BufferSource> };
    };
  };
  const path = address.startsWith('file:') ? new URL(address) : address;
  return process.getBuiltinModule('node:fs/promises').readFile(path);
}

/** The C library may ask for a few functions, which differ between versions of Emscripten. */
function importsFor(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => {
      if (name === 'emscripten_notify_memory_growth') return;
      throw new Error(`cairn.wasm called ${name}, which is a fault in Cairn.`);
    };
  }
  return imports;
}

function loadError(cause: unknown, source: CairnSource | undefined): CairnError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  const address = source ?? moduleUrl();
  const from = typeof address === 'string' || address instanceof URL ? ` from ${address}` : '';
  const remedy = /unsafe-eval|content.security.policy|\bCSP\b|disallowed by embedder/i.test(reason)
    ? "Add 'wasm-unsafe-eval' to script-src in the page's Content-Security-Policy."
    : 'Check that the file is served and that the browser has WebAssembly SIMD, ' +
      'or pass its URL or bytes to loadCairn().';
  return new CairnError('load-failed', `cairn.wasm did not load${from}: ${reason}. ${remedy}`, {
    cause,
  });
}
