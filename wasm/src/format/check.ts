// Turns a schema's first complaint into an error that says what, where and the remedy.
import * as v from 'valibot';
import { CairnError, placeOf, show, type CairnErrorCode } from '../errors.js';
import { suggest } from './suggest.js';
import { KEYS_PREFIX, type Schema } from './values.js';

const FIRST_ISSUE_ONLY = { abortEarly: true };

/** `place` names the input in messages, and is empty for a whole scene. */
export function check<Type>(
  schema: Schema<Type>,
  input: unknown,
  place: string,
): asserts input is Type {
  const issue = v.safeParse(schema, input, FIRST_ISSUE_ONLY).issues?.[0];
  if (issue) throw unknownKeyError(issue, place) ?? valueError(issue, place);
}

/** A list or a promise has no wrong key, so it would pass for an object of defaults. */
export function checkIsObject(
  input: unknown,
  place: string,
): asserts input is Record<string, unknown> {
  if (Object.prototype.toString.call(input) === '[object Object]') return;
  throw new CairnError('bad-value', `${place} is ${show(input)}. Give a plain object.`);
}

function follow(place: string, path: readonly v.IssuePathItem[]): string {
  return path.reduce((outer, { key }) => placeOf(outer, key as string | number), place);
}

/** A misspelt key is often first noticed as a missing one, so both lead to a search for it. */
function unknownKeyError(issue: v.GenericIssue, place: string): CairnError | undefined {
  const last = issue.path?.at(-1);
  if (issue.type !== 'strict_object' || last?.origin !== 'key') return undefined;
  const known = issue.message.slice(KEYS_PREFIX.length).split(', ');
  const unknown = Object.keys(last.input as object).find((key) => !known.includes(key));
  if (unknown === undefined) return undefined;
  const where = placeOf(follow(place, issue.path!.slice(0, -1)), unknown);
  return new CairnError(
    'unknown-key',
    `${where} is not a known key. ${suggest(unknown, known)}The keys here are ${known.join(', ')}.`,
  );
}

function valueError(issue: v.GenericIssue, place: string): CairnError {
  const where = follow(place, issue.path ?? []);
  const { input, message } = issue;
  if (input === undefined) {
    const isRequiredKey = issue.type === 'strict_object' && issue.path?.at(-1)?.origin === 'key';
    const remedy = isRequiredKey ? 'Add it, as it has no default' : `Give ${message}`;
    return new CairnError('missing-value', `${where} is missing. ${remedy}.`);
  }
  const isChoice = issue.type === 'variant' || issue.type === 'picklist';
  const options = message.match(/(?<=")\w+(?=")/g) ?? [];
  const hint = isChoice && typeof input === 'string' ? suggest(input, options) : '';
  return new CairnError(codeOf(issue), `${where} is ${show(input)}. ${hint}Give ${message}.`);
}

function codeOf({ input, type }: v.GenericIssue): CairnErrorCode {
  if (typeof input === 'number' && !Number.isFinite(input)) return 'not-finite';
  if (type === 'never') return 'limit';
  return ['min_value', 'max_value', 'check'].includes(type) ? 'out-of-range' : 'bad-value';
}
