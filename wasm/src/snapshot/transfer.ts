// Moves bytes between the core's memory and JavaScript's, with one copy.
import { toAddress, type Core } from '../core/core.js';
import { failure, NO_MEMORY } from '../core/results.js';

export function allocate(size: number): Uint8Array {
  try {
    return new Uint8Array(size);
  } catch {
    throw failure(NO_MEMORY, 'The snapshot');
  }
}

/** `call` is one of the exports that write. It cannot grow the memory. */
export function copyOut(core: Core, target: Uint8Array, call: () => void): void {
  const { buffer } = core;
  core.copy = (address, size, offset) =>
    target.set(new Uint8Array(buffer, toAddress(address), size >>> 0), offset >>> 0);
  call();
  core.copy = undefined;
}

/** `call` is one of the exports that read. */
export function copyIn(core: Core, source: Uint8Array, call: () => number): number {
  let heap = new Uint8Array(0);
  core.copy = (address, size, offset) => {
    const start = toAddress(address);
    if (start + (size >>> 0) > heap.length) heap = new Uint8Array(core.buffer as ArrayBuffer);
    heap.set(source.subarray(offset >>> 0, (offset + size) >>> 0), start);
  };
  const result = call();
  core.copy = undefined;
  return result;
}
