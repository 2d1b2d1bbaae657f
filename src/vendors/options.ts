// The options that only the vendors' templates read.

import { isText, isWholeIn, type OptionRules } from '../core/options/check.js';
import { checkKeys, isTable } from '../core/values/index.js';

function isJob(value: unknown): boolean {
  checkKeys(value, ['name', 'projectId', 'eventData', 'startTime', 'nodes'], 'The option job');
  return value.nodes === undefined || isTable(value.nodes);
}

function isLoop(value: unknown): boolean {
  checkKeys(value, ['dataArray', 'offset'], 'The option loop');
  return Array.isArray(value.dataArray) && isWholeIn(value.offset, 0, Infinity);
}

export const VENDOR_OPTIONS = {
  flavor: { holds: isText, example: "'dataworks'" },
  job: { holds: isJob, example: "{ name: 'daily', nodes: { maxtime: { output: rows } } }" },
  loop: { holds: isLoop, example: "{ dataArray: [['a'], ['b']], offset: 0 }" },
  env: { holds: isTable, example: "{ bucket: 'ods' }" },
  calendars: { holds: isTable, example: "{ cn: { holidays: ['2024-10-01'] } }" },
} satisfies OptionRules;
