// Rounds inputs, so that a link holds few digits, and its sender runs the same ones as its receiver.
import { check, checkIsObject } from '../format/check.js';
import { input as schema, type Input } from './inputs.js';
import { toPlain } from './plain.js';

/** A key whose `count` numbers are whole multiples of `unit`, or else of the input's resolution. */
type Column = readonly [key: string, count: 1 | 3, unit?: number];

const RESOLUTION = 1 / 1024;
const CONTROL = 1 / 128;
const POINT: Column = ['point', 3];

/** Links depend on this table: see docs/links.md. */
const COLUMNS = new Map<string, readonly Column[]>([
  ['grab', [POINT]],
  ['drag', [POINT]],
  [
    'shoot',
    [
      ['position', 3],
      ['velocity', 3],
    ],
  ],
  ['blast', [['position', 3]]],
  ['cut', [POINT, ['normal', 3, 1 / 65536]]],
  ['shatter', [POINT]],
  ['walk', [['velocity', 3, CONTROL]]],
  ['drive', ['throttle', 'steer', 'brake', 'handbrake'].map((key) => [key, 1, CONTROL])],
]);

/** Sizes and strengths, which keep four significant digits. */
const AMOUNTS = ['radius', 'mass', 'impulsePerArea', 'maxSpeed', 'speed'];

/** An input without its columns. A run of inputs, such as a drag, shares one. */
export type Form = { type: string; resolution?: number } & Record<string, unknown>;

/** A checked and rounded copy, as a playback applies it. Rounding it again changes nothing. */
export function roundInput(input: Input, place = 'input'): Input {
  checkIsObject(input, place);
  check(schema, input, place);
  if (input.type === 'custom')
    return JSON.parse(JSON.stringify({ ...input, data: input.data ?? null }));
  const copy: Form = toPlain(input);
  if (!COLUMNS.has(copy.type)) return copy as Input;
  if (copy.resolution) copy.resolution = powerOfTwoUpTo(copy.resolution);
  for (const key of AMOUNTS) {
    if (key in copy) copy[key] = Number((copy[key] as number).toPrecision(4));
  }
  const { form, units } = splitInput(copy as Input);
  return joinInput(form, (index) => units[index]!);
}

/** `units` are the numbers of its columns, in order, as whole numbers. */
export function splitInput(input: Input): { form: Form; units: number[] } {
  const form: Form = { ...input };
  const units = columnsOf(form).flatMap(([key, count, unit = unitOf(form)]) => {
    const numbers = [form[key] ?? Array(count).fill(0)].flat() as number[];
    delete form[key];
    return numbers.map((number) => Math.round(number / unit) + 0); // Never -0.
  });
  return { form, units };
}

/** Undoes `splitInput`, asking for each of its `units` in turn. */
export function joinInput(form: Form, unitAt: (index: number) => number): Input {
  const input = { ...form };
  let index = 0;
  for (const [key, count, unit = unitOf(form)] of columnsOf(form)) {
    const numbers = Array.from({ length: count }, () => unitAt(index++) * unit);
    input[key] = count === 1 ? numbers[0] : numbers;
  }
  return input as Input;
}

const columnsOf = ({ type }: Form) => COLUMNS.get(type) ?? [];
const unitOf = ({ resolution }: Form) => resolution ?? RESOLUTION;

function powerOfTwoUpTo(most: number): number {
  let power = 1 << 20;
  while (power > most) power /= 2;
  return power;
}
