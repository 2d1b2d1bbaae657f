// Parses the functions `dates` and `fiscal`.

import { pointing } from '../../errors/index.js';
import type { FiscalPart } from '../../time/fiscal.js';
import { checkPattern } from '../../time/pattern/slips.js';
import { UNIT_NAMES } from '../../time/units.js';
import type { Parser } from '../grammar.js';
import type { DatesNode, TimeNode } from '../nodes.js';
import { parsePatternArgument } from './java-pattern.js';
import { parseAmount } from './offsets.js';
import { type BodyRule, parseSteps, parseUnit, parseZone } from './time-functions.js';

const PARTS = ['YEAR', 'QUARTER', 'MONTH', 'WEEK'];

/** The usage hint for each function. */
export const CALENDAR_FUNCTIONS = {
  dates: 'Write it as in $<dates(yyyy-MM-dd, -7, -1, DAY)> or $<dates(yyyy-MM-dd, window, DAY)>.',
  fiscal: 'Write it as in $<fiscal(YEAR)> or $<fiscal(QUARTER, -1, FISCAL_QUARTER)>.',
};

/** range := 'window' | amount ',' amount */
function parseRange(parser: Parser): DatesNode['range'] {
  const { tokens } = parser;
  tokens.start();
  tokens.want({ keyword: 'window' });
  if (tokens.scan(/window(?=\s*,\s*[a-z_]*\s*(\)|,\s*(zone\s*\(|[a-z]*$)|$))/iy, 'keyword')) return 'window';
  const first = parseAmount(parser);
  tokens.expect(',', CALENDAR_FUNCTIONS.dates);
  return { first, last: parseAmount(parser) };
}

/** dates := pattern ',' range ',' unit (',' 'zone(' zone ')')? ')' */
export function parseDates(parser: Parser, start: number): DatesNode {
  const { tokens } = parser;
  const patternStart = tokens.start();
  const pattern = parsePatternArgument(tokens, 'dates(yyyy-MM-dd, -7, -1, DAY)');
  pointing(tokens.spanFrom(patternStart), () => checkPattern(pattern));
  tokens.expect(',', CALENDAR_FUNCTIONS.dates);
  const range = parseRange(parser);
  tokens.expect(',', CALENDAR_FUNCTIONS.dates);
  const unit = parseUnit(tokens, UNIT_NAMES);
  const hasComma = tokens.eat(',');
  if (hasComma) tokens.want({ keyword: 'zone(' });
  const zone = hasComma && tokens.takeCall(/zone\s*\(/iy) ? parseZone(parser) : null;
  if (zone) tokens.expect(')', CALENDAR_FUNCTIONS.dates);
  tokens.expect(')', CALENDAR_FUNCTIONS.dates);
  const zones = { zone: zone?.name ?? null, ...(zone?.value && { zoneValue: zone.value }) };
  return { kind: 'dates', pattern, range, unit, ...zones, span: tokens.spanFrom(start) };
}

/** fiscal := ('YEAR' | 'QUARTER' | 'MONTH' | 'WEEK') (',' steps)? ')' */
export function parseFiscal(parser: Parser, start: number, body: BodyRule): TimeNode {
  const { tokens } = parser;
  const part = parseUnit(tokens, PARTS) as FiscalPart;
  const startAndSteps = tokens.eat(',') ? parseSteps(parser, body) : { from: null, steps: [] };
  tokens.expect(')', CALENDAR_FUNCTIONS.fiscal);
  return { kind: 'time', ...startAndSteps, output: { kind: 'fiscal', part }, span: tokens.spanFrom(start) };
}
