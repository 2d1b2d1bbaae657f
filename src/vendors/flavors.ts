import type { Flavors } from '../core/syntax/grammar.js';
import { standardFlavor } from '../core/syntax/standard-flavor.js';
import { OBJECT_NAMES } from './dataarts/objects.js';
import { DATAWORKS } from './dataworks.js';
import { DOLPHINSCHEDULER } from './dolphinscheduler.js';

export const FLAVORS: Flavors = {
  standard: standardFlavor(OBJECT_NAMES),
  named: { dataworks: DATAWORKS, dolphinscheduler: DOLPHINSCHEDULER },
};
