// Resolves the units that depend on the option `fiscal`, such as FISCAL_QUARTER.

import { badOption, optionHint } from '../errors/index.js';
import { FiscalCalendar } from '../time/fiscal.js';
import { type Period, type ResolvedUnit, UNITS } from '../time/units.js';
import type { Scope } from './scope.js';

export function fiscalCalendarOf(scope: Scope): FiscalCalendar {
  const fiscal = scope.option('fiscal');
  if (fiscal) return new FiscalCalendar(fiscal);
  const hint = `${optionHint('addFiscal')} { startMonth: 4 }.`;
  throw badOption('This needs a fiscal calendar, and there is none.', hint);
}

export function measureOf(period: Period, scope: Scope): ResolvedUnit {
  const unit = UNITS[period];
  return 'of' in unit ? unit.of(fiscalCalendarOf(scope)) : unit;
}
