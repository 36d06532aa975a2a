// Inputs to and from whole numbers. Like is kept with like, and each number is given as a change
// from the last of its form, so that a drag deflates to about three bytes an input.
import { checkLinkBytes, damagedLink } from './envelope.js';
import type { TimedInput } from './inputs.js';
import { joinInput, splitInput, type Form } from './round.js';

export function packInputs(inputs: readonly TimedInput[]): { forms: Form[]; bytes: number[] } {
  const forms: Form[] = [];
  const seen = new Map<string, { index: number; last: number[] }>();
  const [gaps, indices, changes]: [number[], number[], number[]] = [[], [], []];
  let [lastStep, size] = [0, 0];
  for (const { step, input } of inputs) {
    const { form, units } = splitInput(input);
    const text = JSON.stringify(form);
    checkLinkBytes((size += text.length));
    const known = seen.get(text) ?? { index: forms.push(form) - 1, last: [] };
    seen.set(text, { index: known.index, last: units });
    writeNumber(gaps, step - lastStep);
    writeNumber(indices, known.index);
    units.forEach((unit, i) => writeNumber(changes, zigzag(unit - (known.last[i] ?? 0))));
    lastStep = step;
  }
  return { forms, bytes: gaps.concat(indices, changes) };
}

/** What it gives is yet to be checked. */
export function unpackInputs(forms: readonly Form[], count: number, bytes: Uint8Array) {
  const reader = new Reader(bytes);
  if (2 * count > bytes.length) throw damagedLink();
  const known = forms.map((form) => ({
    form,
    size: JSON.stringify(form).length,
    last: [] as number[],
  }));
  let [step, size] = [0, 0];
  const steps = Array.from({ length: count }, () => (step += reader.next()));
  // A short link could use a long form many times over, so each use counts toward the limit.
  const used = steps.map(() => {
    const one = known[reader.next()];
    if (!one) throw damagedLink();
    checkLinkBytes((size += one.size));
    return one;
  });
  const inputs = used.map(({ form, last }, at) => ({
    step: steps[at]!,
    input: joinInput(form, (i) => (last[i] = (last[i] ?? 0) + unzigzag(reader.next()))),
  }));
  if (!reader.isDone) throw damagedLink();
  return inputs;
}

/** 0, -1, 1, -2 … become 0, 1, 2, 3 … */
const zigzag = (number: number) => (number < 0 ? -2 * number - 1 : 2 * number);
const unzigzag = (number: number) => (number % 2 ? -(number + 1) / 2 : number / 2);

/** LEB128: seven bits a byte, the lowest first, and 128 on every byte but the last. */
function writeNumber(bytes: number[], number: number): void {
  for (; number >= 128; number = Math.floor(number / 128)) bytes.push(128 + (number % 128));
  bytes.push(number);
}

class Reader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.#at === this.#bytes.length;
  }

  next(): number {
    for (let number = 0, scale = 1; !this.isDone && scale < Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = this.#bytes[this.#at++]!;
      number += (byte % 128) * scale;
      if (byte < 128) return number;
    }
    throw damagedLink();
  }
}
