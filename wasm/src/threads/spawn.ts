// Starts worker.js, in a browser or in Node.
import { isNode, nodeModule } from '../core/read.js';
import type { Assignment } from './protocol.js';

export interface Thread {
  postMessage(assignment: Assignment, transfer: []): void;
  terminate(): unknown;
  /** Lets Node exit while it runs. */
  unref?(): void;
}

/** Gets null when the worker serves, or what went wrong. */
export type Listener = (fault: unknown) => void;

interface NodeThread extends Thread {
  on(event: 'message' | 'error', listener: Listener): this;
}

export function spawn(listener: Listener): Thread {
  return isNode() ? spawnInNode(listener) : spawnInBrowser(listener);
}

/** Through a parameter, so that bundlers do not copy the script a second time, as an asset. */
function scriptUrl(base = import.meta.url): URL {
  return new URL('./worker.js', base);
}

function spawnInNode(listener: Listener): Thread {
  type Threads = { Worker: new (script: URL, options: object) => NodeThread };
  const threads = nodeModule<Threads>('node:worker_threads');
  // Some of Node's options, such as --input-type, would stop a worker that inherited them.
  const worker = new threads.Worker(scriptUrl(), { execArgv: [] });
  return worker.on('message', listener).on('error', listener);
}

function spawnInBrowser(listener: Listener): Thread {
  const worker = createWebWorker();
  worker.addEventListener('message', ({ data }) => listener(data));
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    listener(event.message || 'its script did not load');
  });
  return worker;
}

function createWebWorker(): Worker {
  try {
    // Bundlers recognise this very expression.
    return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  } catch (error) {
    if ((error as Error).name !== 'SecurityError') throw error;
    // A script on another origin, such as a CDN, cannot be a worker, but a worker can import it.
    const script = `import ${JSON.stringify(scriptUrl())};`;
    const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    const worker = new Worker(address, { type: 'module' });
    URL.revokeObjectURL(address);
    return worker;
  }
}
