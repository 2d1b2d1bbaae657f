// The default language: Huawei CDM's macros, FineDataLink's time parameters and DataArts Factory's expressions.

import { expressionForm } from './expression/expression.js';
import type { Flavor, Form } from './grammar.js';
import { bracesForm, parseBody } from './macro/body.js';
import { CYCTIME_NAMES, parseCyctime } from './macro/cyctime.js';
import type { Step } from './nodes.js';

export const DAY_BEFORE: Step = { kind: 'shift', amount: -1, unit: 'day' };

/** The `$<…>` form, which means the same in every flavor. */
export const ANGLE_FORM: Form = {
  delimiter: '$<',
  opener: '$<',
  closer: '>',
  body: (parser) => parseBody(parser, parseCyctime),
};

export const standardFlavor = (objects: readonly string[]): Flavor => ({
  forms: [ANGLE_FORM, bracesForm(parseCyctime, Object.keys(CYCTIME_NAMES)), expressionForm(objects)],
  namedTimes: CYCTIME_NAMES,
  objects,
});
