// A worker's whole script. It imports only types, so that it is one small file with any bundler.
import type { ThreadExports } from '../core/exports.js';
import type { Assignment, Gate } from './protocol.js';

const GATE: Gate = { starting: 0, serving: 1, closed: 2 };

interface Port extends EventTarget {
  postMessage(message: string | null, transfer: []): void;
}

const { process } = globalThis as {
  process?: { getBuiltinModule?(name: string): { parentPort: Port | null } };
};
const port = process?.getBuiltinModule?.('node:worker_threads').parentPort ?? (globalThis as Port);

/** No task reads the clock or calls out for anything else, so the functions can do nothing. */
async function instantiate({ module, memory }: Assignment): Promise<ThreadExports> {
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name, kind } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = kind === 'memory' ? memory : () => {};
  }
  return (await WebAssembly.instantiate(module, imports)).exports as unknown as ThreadExports;
}

async function serve(assignment: Assignment): Promise<void> {
  const { gate, jobs, index, stackTop } = assignment;
  const exports = await instantiate(assignment);
  (exports['_emscripten_stack_restore'] ?? exports.stackRestore)!(stackTop);
  if (Atomics.compareExchange(gate, 0, GATE.starting, GATE.serving) !== GATE.starting) return;
  try {
    port.postMessage(null, []);
    exports.jobs_serve(jobs, index);
  } catch (error) {
    exports.jobs_abandon(jobs);
    throw error;
  } finally {
    Atomics.store(gate, 0, GATE.closed);
  }
}

port.addEventListener('message', (event) => {
  const { data } = event as MessageEvent<Assignment>;
  serve(data).catch((error: unknown) => port.postMessage(String(error), []));
});
port.addEventListener('messageerror', () => port.postMessage('it was refused the memory', []));
