// The periods that depend on the option `fiscal`.

import { badOption } from '../errors/index.js';
import { FiscalCalendar } from '../time/fiscal.js';
import { type Measure, type Period, UNITS } from '../time/units.js';
import type { Scope } from './scope.js';

export function fiscalCalendarOf(scope: Scope): FiscalCalendar {
  const fiscal = scope.option('fiscal');
  if (fiscal) return new FiscalCalendar(fiscal);
  const hint = 'Add one to the options, as in fiscal: { startMonth: 4 }.';
  throw badOption('This needs a fiscal calendar, and there is none.', hint);
}

export function measureOf(period: Period, scope: Scope): Measure {
  const unit = UNITS[period];
  return 'of' in unit ? unit.of(fiscalCalendarOf(scope)) : unit;
}
