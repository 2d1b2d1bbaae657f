import { expressionForm } from '../core/syntax/expression.js';
import type { Flavors } from '../core/syntax/grammar.js';
import { ANGLE_FORM, bracesForm } from '../core/syntax/macro/body.js';
import { CYCTIME_NAMES, parseCyctime } from '../core/syntax/macro/cyctime.js';
import { DATAWORKS } from './dataworks.js';
import { DOLPHINSCHEDULER } from './dolphinscheduler.js';
import { OBJECT_NAMES } from './shared-syntax.js';

export const FLAVORS: Flavors = {
  // The default language: Huawei CDM's macros, FineDataLink's time parameters and DataArts Factory's expressions.
  standard: {
    forms: [ANGLE_FORM, bracesForm(parseCyctime, Object.keys(CYCTIME_NAMES)), expressionForm(OBJECT_NAMES)],
    namedTimes: CYCTIME_NAMES,
    objects: OBJECT_NAMES,
  },
  named: { dataworks: DATAWORKS, dolphinscheduler: DOLPHINSCHEDULER },
};
