// Guards YAML: a value must stay inside its scalar, and mean the same to YAML 1.1 and 1.2 parsers.

import { endOfMatch, matchesAt } from '../core/util/regex.js';
import { decodeBackslashes, type Guard, type GuardInput, unsafeText } from './guard.js';
import { COMMENT, CONTROL, guardScalar, losesSpelling, type ScalarStyle } from './scalars.js';
import { readYaml, type YamlScalar } from './yaml-scalars.js';

const QUOTE = /["'\\]/;
const NULL = /^(|~|null|Null|NULL)$/;
/**
 * Matches a number that would lose a leading zero, and text that only YAML 1.1 reads as a number, a boolean or a merge
 * key, such as `12:30`, `no` and `<<`.
 */
const AMBIGUOUS =
  /^([-+]?(0\d[\d.]*|0[xob][\da-fA-F_]+|\d[\d_]*((:[0-5]?\d)+(\.[\d_]*)?)|[\d.][\d.]*_[\d_.]*|\.|\.?[eE][-+]?\d+)|[yYnN]|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF|<<|=)$/;
/** Matches a timestamp without an offset, which YAML 1.1 reads as UTC. */
const LOCAL_TIME = /^\d{4}-\d\d?-\d\d?([Tt]| +)\d\d?:\d\d:\d\d(\.\d*)?$/;
const ENDS = String.raw`[ \t]#|:\s|${CONTROL.source}`;
const BREAKS = String.raw`^[\s,[\]{}#&*!|>%@\x60'"]|^[-?](\s|$)|^(---|\.\.\.)|\s#|:(\s|$)|\s$`;

const PLAIN: ScalarStyle = {
  bans: new RegExp(ENDS, 'u'),
  bansUnlessSql: QUOTE,
  breaks: new RegExp(BREAKS),
  misreads: (text, origin) =>
    [NULL, AMBIGUOUS, LOCAL_TIME].some((each) => each.test(text)) || losesSpelling(text, origin),
  takesJson: () => true,
};

const STYLES: Readonly<Record<string, ScalarStyle>> = {
  plain: PLAIN,
  flow: { ...PLAIN, bans: new RegExp(String.raw`[,[\]{}]|${ENDS}`, 'u'), breaks: new RegExp(`^[?:]|${BREAKS}`) },
  block: { bans: CONTROL, bansUnlessSql: QUOTE, hint: 'Give the value a key of its own, and write it with json(…).' },
  comment: COMMENT,
  '"': { bans: new RegExp(String.raw`["\\]|${CONTROL.source}`, 'u'), bansUnlessSql: QUOTE, decode: decodeBackslashes },
  "'": {
    bans: new RegExp(`'|${CONTROL.source}`, 'u'),
    bansUnlessSql: QUOTE,
    decode: (text) => text.replaceAll("''", "'"),
  },
};

/** Refuses leading spaces in a value that starts a line, since YAML would read them as indentation. */
function checkIndentation(input: GuardInput, scalar: YamlScalar): void {
  const { outline, offsets } = input;
  for (const index of input.macrosIn(scalar)) {
    const start = offsets[index] as number;
    if (!matchesAt(/(?<=\n[ \t]*)/y, outline, start)) continue;
    input.checkText({ start, end: endOfMatch(/\0+[^\r\n]?/y, outline, start) as number }, (text) => {
      if (/^[ \t]/.test(text))
        throw unsafeText('The value starts a line with a space, which YAML reads as indentation.', 'Trim the value.');
    });
  }
}

export const guardYaml: Guard = (input) => {
  for (const scalar of readYaml(input.outline)) {
    guardScalar(input, scalar, STYLES[scalar.quote || scalar.style] as ScalarStyle);
    if (scalar.style !== 'comment') checkIndentation(input, scalar);
  }
};
