// A value must stay in its scalar of YAML, HOCON, TOML or a properties file.

import { HOLE, type Hole } from '../template/hole.js';
import { seamAt, textOfGroup } from '../template/neighbours.js';
import { isTimeAlone, toText } from '../values/index.js';
import { kindOfKey } from './detect.js';
import { type Check, followsEscape, type Guard, isEncodedBy, needsJson, needsTrust, unescaped } from './guard.js';
import { readYaml, type Scalar } from './yaml-reader.js';

const LINE_BREAK = /[\p{Cc}\u2028\u2029\ufeff]/u;
const QUOTE = /["'\\]/;
/** Outside quotes. These are tested with a character on each side. */
const ENDS_SCALAR = /[ \t]#|:\s/;
const STARTS_SYNTAX = /^([\s,[\]{}#&*!|>%@`]|[-?:](\s|$)|---|\.\.\.)/;
/** What YAML reads as null, or as a number that has lost its zeros. */
const READ_AS_OTHER = /^(|~|null|Null|NULL|0\d\d+|0[xo][\da-fA-F]+)$/;
const REASON = 'The value has text that would end its place in the file, or be read as syntax.';

function bansOf({ lead, isInBrackets, key }: Scalar, isHocon: boolean): RegExp[] {
  return [
    ...(isHocon ? [/[#,${}[\]]|\/\//] : []),
    ...(isInBrackets ? [/[,[\]{}]/] : []),
    ...(lead === '=' ? [/#/] : []),
    ...(key === undefined ? [/=/] : []),
  ];
}

function checkAt(scalar: Scalar, offset: number, index: number, outline: string, isHocon: boolean): Check {
  const { style, start, end, lead } = scalar;
  const isWhole = end - start === 1;
  const isPlain = style === 'plain';
  const bans = isPlain ? bansOf(scalar, isHocon) : [];
  const seam = isPlain ? seamAt(outline, offset, index) : undefined;
  const startsScalar = seam !== undefined && offset - (seam.last - seam.first) === start;
  const isAfterEscape = style === '"' && followsEscape(outline, offset);

  function breaksOut(hole: Hole, holes: readonly Hole[]): boolean {
    const { text } = hole;
    if (LINE_BREAK.test(text) || (style !== 'comment' && QUOTE.test(text)) || isAfterEscape) return true;
    // The commas between a list's items are our own.
    const items =
      Array.isArray(hole.value) && scalar.isInBrackets ? hole.value.map((item) => toText(item, hole.scope)) : [text];
    if (items.some((item, at) => bans.some((ban) => ban.test(item)) || (at > 0 && isPlain && STARTS_SYNTAX.test(item))))
      return true;
    if (!seam) return false;
    const own = textOfGroup({ ...seam, outline: HOLE.repeat(seam.last - seam.first + 1) }, holes);
    const [before, after] = [outline.charAt(offset - (seam.last - seam.first) - 1), outline.charAt(offset + 1) || '\n'];
    if (
      ENDS_SCALAR.test((startsScalar ? '' : before) + own + after) ||
      (isHocon && (before + own + after).includes('//'))
    )
      return true;
    if (startsScalar && STARTS_SYNTAX.test(own + after.trim())) return true;
    const fillsScalar = startsScalar && offset + 1 === end;
    return (
      (offset + 1 === end && /\s$/.test(own)) ||
      (fillsScalar && lead !== '=' && !isTimeAlone(hole.result.origin) && READ_AS_OTHER.test(own))
    );
  }

  return (hole, holes) => {
    if ((isPlain && isWhole && isEncodedBy(hole, 'json')) || !breaksOut(hole, holes)) return;
    if (style === 'comment' || style === 'block')
      throw needsTrust(REASON, hole, 'Give the value a key of its own, and write it with json(…).');
    throw needsJson(REASON, hole, isPlain ? '' : style, isWhole);
  };
}

function contentOf({ style }: Scalar, text: string): string {
  return style === '"' ? unescaped(text) : style === "'" ? text.replaceAll("''", "'") : text.trim();
}

const guardOf =
  (isHocon: boolean): Guard =>
  (passage) => {
    const { outline, offsets } = passage;
    for (const scalar of readYaml(outline, isHocon)) {
      const { key, style, lead, isInBrackets } = scalar;
      if (key !== undefined && style !== 'comment') {
        const fallback = kindOfKey(key, lead === '-' || (isInBrackets && lead === ''));
        passage.nest(scalar, { decode: (text) => contentOf(scalar, text), fallback });
      }
      for (const index of passage.holesIn(scalar))
        passage.watch(index, checkAt(scalar, offsets[index] as number, index, outline, isHocon));
    }
  };

export const guardYaml = guardOf(false);
export const guardHocon = guardOf(true);
