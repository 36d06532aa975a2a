import { Core } from '../core/core.js';
import type { ThreadExports } from '../core/exports.js';
import { compile, isNode, type CairnSource } from '../core/read.js';
import { threadsModuleUrl } from '../module-url.js';
import { loadFailed, NOT_ISOLATED, NOT_LOADED, type ThreadsReason } from './reason.js';

/** In pages of 64 kB, as CMakeLists.txt links the module. */
const MEMORY = { initial: 4 * 16, maximum: 4095 * 16, shared: true };

/** The threaded module, and its instance on this thread. */
export interface SharedCore {
  readonly module: WebAssembly.Module;
  readonly core: Core<ThreadExports>;
}

let outcome: SharedCore | ThreadsReason = NOT_LOADED;
let loading: Promise<boolean> | undefined;

/**
 * Loads cairn-threads.wasm, by default from beside this package's entry, and says whether worlds
 * can now have threads. It never rejects, and downloads nothing on a page that cannot have them.
 * `createWorld` calls it, so it is needed only to give another source or before `createWorldSync`.
 */
export function loadThreads(source?: CairnSource): Promise<boolean> {
  if (!canShareMemory()) return Promise.resolve(false);
  loading ??= instantiate(source).then(
    (shared) => {
      outcome = shared;
      return true;
    },
    (cause: unknown) => {
      outcome = loadFailed(cause);
      loading = undefined;
      return false;
    },
  );
  return loading;
}

/** Or why there is none. */
export function sharedCore(): SharedCore | ThreadsReason {
  return canShareMemory() ? outcome : NOT_ISOLATED;
}

function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === 'function' && (isNode() || globalThis.crossOriginIsolated);
}

async function instantiate(source: CairnSource = threadsModuleUrl()): Promise<SharedCore> {
  const module = await compile(source);
  if (!WebAssembly.Module.imports(module).some(({ kind }) => kind === 'memory')) {
    throw new Error('this module shares no memory, so it is another file');
  }
  return { module, core: await Core.instantiate(module, new WebAssembly.Memory(MEMORY)) };
}
