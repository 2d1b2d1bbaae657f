// Prints a date that is given for a defined parameter in the format of its default, so that both name the same
// partitions.

import type { Builtins } from '../core/evaluate/builtins.js';
import { linkBody } from '../core/evaluate/expression.js';
import { knownValue } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import type { Step } from '../core/syntax/nodes.js';
import { formatterFor } from '../core/time/pattern/format.js';
import { hasLetter, parsePattern } from '../core/time/pattern/pattern.js';
import { isReadable, readByPattern } from '../core/time/pattern/read.js';
import { instantOf, isEpochMs, type ParsedTime, parseTimeText } from '../core/time/time-text.js';
import { toInstant, UNKNOWN_ZONE, zoneNamed } from '../core/time/zone.js';
import { memoize } from '../core/util/cache.js';
import { isValidDate } from '../core/values/index.js';

const printWall = (pattern: string, wallMs: number) =>
  formatterFor(pattern)(UNKNOWN_ZONE, toInstant(UNKNOWN_ZONE, wallMs));

/** Whole numbers come from JSON, where `20240301` has no quotes. */
const asGiven = (value: unknown) =>
  typeof value === 'string'
    ? value.trim()
    : Number.isInteger(value) && !isEpochMs(value as number)
      ? String(value)
      : value;

function readingOf(value: unknown): ParsedTime | undefined {
  if (typeof value === 'string') return parseTimeText(value);
  return isValidDate(value) ? value.getTime() : Number.isInteger(value) ? (value as number) : undefined;
}

/** A date without a time of day gets the separators of `model`, a constant default. Any other time stays as it is. */
export function spelt(given: unknown, model?: string): unknown {
  const value = asGiven(given);
  const reading = readingOf(value);
  if (typeof reading !== 'object' || reading.hasTime) return reading === undefined ? undefined : value;
  const [, mark = ''] = /^\s*\d{4}(\D?)/.exec(model ?? (value as string).replace(/[/.]/, '-')) ?? [];
  return printWall(`yyyy${mark}MM${mark}dd`, reading.wallMs);
}

/** Whether the pattern prints this text. Of one that cannot be read back, such as a week's, only the shape is known. */
function isPrintedBy(pattern: string, text: string): boolean {
  const print = (wallMs: number) => printWall(pattern, wallMs);
  const parsed = parsePattern(pattern);
  if (!isReadable(parsed) || hasLetter(parsed, 'ZX'))
    return print(0).replace(/\d+/g, '0') === text.replace(/\d+/g, '0');
  // An offset that the pattern lacks makes it another's.
  const reading = /:\d\d.*[Z+-]/.test(text) ? undefined : readByPattern(parsed, text, () => 2050);
  return typeof reading === 'object' && print(reading.wallMs) === text;
}

/** Prints a whole date in the pattern of a default. A wall time stays that wall time, in the default's own zone. */
export function inFormat(
  pattern: string,
  steps: readonly Step[],
  builtins: Builtins,
): (given: unknown, scope?: Scope) => unknown {
  const step = steps.findLast((each) => each.kind === 'zone');
  const named = step?.value ? linkBody(step.value, builtins) : undefined;
  const zoneOf = (scope: Scope | undefined) => {
    if (step && !named) return zoneNamed(step.name);
    return named && scope ? zoneNamed(String(knownValue(named(scope)))) : (scope?.zone() ?? UNKNOWN_ZONE);
  };
  const showsZone = hasLetter(parsePattern(pattern), 'zZX');
  /** The text where that needs no zone, and otherwise the time to print. */
  const read = (given: unknown): string | ParsedTime | undefined => {
    const value = asGiven(given);
    const isOwn = typeof value === 'string' && isPrintedBy(pattern, value);
    // `24030105` is no date of the year 2403 where the pattern is `yyMMddHH`.
    const reading = isOwn && !/^(19|20)/.test(value) ? undefined : readingOf(value);
    if (reading === undefined) return isOwn ? value : undefined;
    return typeof reading === 'object' && !showsZone ? printWall(pattern, reading.wallMs) : reading;
  };
  const readText = memoize(20_000, read);
  return (given, scope) => {
    const reading = typeof given === 'string' ? readText(given) : read(given);
    if (reading === undefined || typeof reading === 'string') return reading;
    const zone = zoneOf(scope);
    return formatterFor(pattern)(zone, instantOf(reading, zone));
  };
}
