/** The 64-bit FNV-1a hash of the text as UTF-8, in sixteen hexadecimal digits. */
export function digest(text: string): string {
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (const byte of new TextEncoder().encode(text)) {
    // Times the prime, 2^40 + 435, in halves that doubles hold exactly.
    low = (low ^ byte) >>> 0;
    const product = 435 * low;
    high = (435 * high + (low << 8) + Math.floor(product / 0x100000000)) >>> 0;
    low = product >>> 0;
  }
  return [high, low].map((half) => half.toString(16).padStart(8, '0')).join('');
}
