// A value must stay in its scalar of YAML, and be the same value to the readers of 1.1 and 1.2.

import { endOfMatch, matchesAt } from '../core/util/regex.js';
import { type Guard, type GuardInput, unescaped, unsafeText } from './guard.js';
import { COMMENT, CONTROL, guardScalar, isDecimalTime, type Style } from './scalars.js';
import { readYaml, type YamlScalar } from './yaml-scalars.js';

const QUOTE = /["'\\]/;
const NULL = /^(|~|null|Null|NULL)$/;
/** What loses a zero, and what only YAML 1.1 reads as a number, a boolean or a key that merges. */
const OTHER_IN_SOME =
  /^([-+]?(0\d[\d.]*|0[xob][\da-fA-F_]+|\d[\d_]*((:[0-5]?\d)+(\.[\d_]*)?)|[\d.][\d.]*_[\d_.]*|\.|\.?[eE][-+]?\d+)|[yYnN]|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF|<<|=)$/;
const ENDS = String.raw`[ \t]#|:\s|${CONTROL.source}`;
const BREAKS = String.raw`^[\s,[\]{}#&*!|>%@\x60'"]|^[-?](\s|$)|^(---|\.\.\.)|\s#|:(\s|$)|\s$`;

const PLAIN: Style = {
  bans: new RegExp(ENDS, 'u'),
  bansInText: QUOTE,
  breaks: new RegExp(BREAKS),
  misreads: (text, isTime) => NULL.test(text) || OTHER_IN_SOME.test(text) || isDecimalTime(text, isTime),
  takesJson: () => true,
};

const STYLES: Readonly<Record<string, Style>> = {
  plain: PLAIN,
  flow: { ...PLAIN, bans: new RegExp(String.raw`[,[\]{}]|${ENDS}`, 'u'), breaks: new RegExp(`^[?:]|${BREAKS}`) },
  block: { bans: CONTROL, bansInText: QUOTE, hint: 'Give the value a key of its own, and write it with json(…).' },
  comment: COMMENT,
  '"': { bans: new RegExp(String.raw`["\\]|${CONTROL.source}`, 'u'), bansInText: QUOTE, decode: unescaped },
  "'": {
    bans: new RegExp(`'|${CONTROL.source}`, 'u'),
    bansInText: QUOTE,
    decode: (text) => text.replaceAll("''", "'"),
  },
};

/** Where a value starts a line, its own spaces would count as indentation. */
function watchIndentation(input: GuardInput, scalar: YamlScalar): void {
  const { outline, offsets } = input;
  for (const index of input.macrosIn(scalar)) {
    const start = offsets[index] as number;
    if (!matchesAt(/(?<=\n[ \t]*)/y, outline, start)) continue;
    input.watchText({ start, end: endOfMatch(/\0+[^\r\n]?/y, outline, start) as number }, (text) => {
      if (/^[ \t]/.test(text))
        throw unsafeText('The value starts a line with a space, which YAML reads as indentation.', 'Trim the value.');
    });
  }
}

export const guardYaml: Guard = (input) => {
  for (const scalar of readYaml(input.outline)) {
    guardScalar(input, scalar, STYLES[scalar.quote || scalar.style] as Style);
    if (scalar.style !== 'comment') watchIndentation(input, scalar);
  }
};
