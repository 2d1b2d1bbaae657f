// Maps each kind of text to its guard.

import type { GuardName } from '../core/options/types.js';
import type { KindHint } from '../core/template/program-cache.js';
import { guardHocon, guardToml } from './assignments.js';
import { detectKind } from './detect.js';
import type { Guard } from './guard.js';
import { guardJson } from './json.js';
import { guardProperties } from './properties.js';
import { guardShell } from './shell.js';
import { guardSql } from './sql.js';
import { guardAnyText, guardPathText } from './text.js';
import { guardUrl } from './url.js';
import { guardXml } from './xml.js';
import { guardYaml } from './yaml.js';

const GUARDS: Readonly<Record<GuardName, Guard>> = {
  sql: guardSql,
  url: guardUrl,
  path: guardPathText,
  json: guardJson,
  xml: guardXml,
  shell: guardShell,
  yaml: guardYaml,
  hocon: guardHocon,
  toml: guardToml,
  properties: guardProperties,
  none: () => {},
};

export function guardFor(outline: string, hint: KindHint): Guard {
  const kind = detectKind(outline, hint);
  return kind === undefined ? guardAnyText : GUARDS[kind];
}
