// The messages for invalid formats. Such a format may also be a parameter's name, so the AST stores only a
// `FormatRefusal` code, and the fault is thrown later if there is no such parameter.

import { Fault } from '../../errors/index.js';
import type { FormatRefusal } from '../nodes.js';

const REFUSALS: Readonly<Record<FormatRefusal, readonly [reason: string, hint: string]>> = {
  minutesAlone: [
    'Minutes and seconds alone are not a format.',
    'Write $<dateformat(mm)> for the minute, or $<dateformat(ss)> for the second.',
  ],
  twelveHours: ['hh12 is not a field here.', 'Write hh for 24 hours, or use $<dateformat(hh a)>.'],
  repeatedField: [
    'The format has the same field twice in a row.',
    'The fields are yyyy yy mm dd hh mi ss. For names and milliseconds, use $<dateformat(…)>.',
  ],
  timeInBusinessDate: [
    'The business date has no time of day, so ${…} takes no time field or fraction.',
    'For a time of day, start from the clock, as in $[yyyymmddhh24-1/24].',
  ],
};

export class FormatFault extends Fault {
  constructor(readonly refusal: FormatRefusal) {
    super('pattern', ...REFUSALS[refusal]);
  }
}
