import type { CoreExports } from './exports.js';

const EXCHANGE_LENGTH = 24;

/** The one WebAssembly instance, which serves every world. */
export class Core {
  readonly exports: CoreExports;
  readonly #exchangeAddress: number;
  #exchange = new Float64Array(0);

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as CoreExports;
    this.exports['_initialize']?.(); // The C library's start-up.
    this.#exchangeAddress = toAddress(this.exports.exchange_address());
  }

  /** Replaced whenever the memory grows. */
  get buffer(): ArrayBuffer {
    return this.exports.memory.buffer;
  }

  /** The doubles that calls pass both ways. Growth empties a view: get it anew after each call. */
  get exchange(): Float64Array {
    if (this.#exchange.length === 0) {
      this.#exchange = new Float64Array(this.buffer, this.#exchangeAddress, EXCHANGE_LENGTH);
    }
    return this.#exchange;
  }
}

/** WebAssembly returns 32 bits as signed, which would make addresses above 2 GB negative. */
export function toAddress(pointer: number): number {
  return pointer >>> 0;
}
