// The periods that depend on the option `fiscal`.

import { Fault } from '../errors/fault.js';
import { FiscalCalendar } from '../time/fiscal.js';
import { type Measure, type Period, UNITS } from '../time/units.js';
import type { Scope } from './scope.js';

export function fiscalCalendarOf(scope: Scope): FiscalCalendar {
  const fiscal = scope.option('fiscal');
  if (fiscal) return new FiscalCalendar(fiscal);
  throw new Fault(
    'options',
    'This needs a fiscal calendar, and there is none.',
    'Add one to the options, as in fiscal: { startMonth: 4 }.',
  );
}

export function measureOf(period: Period, scope: Scope): Measure {
  const unit = UNITS[period];
  return 'of' in unit ? unit.of(fiscalCalendarOf(scope)) : unit;
}
