// A value must stay one word of a shell script, and run nothing.

import { clip, Fault } from '../errors/index.js';
import { matchesAt } from '../syntax/sticky.js';
import { encodedMacro } from '../template/advice.js';
import { HOLE } from '../template/hole.js';
import { groupOf, textOfGroup } from '../template/neighbours.js';
import { holesIn } from '../template/outline.js';
import { kindOfKey } from './detect.js';
import { type Check, followsEscape, type Guard, isEncodedBy, needsEncoder, needsTrust, unsafeText } from './guard.js';
import { readShell, type ShellHole } from './shell-reader.js';

const NOT_IN_WORD = /[^\p{L}\p{M}\p{Nd}_./:,+=@%-]/u;
const NOT_IN_QUOTES = /[^\p{L}\p{M}\p{Nd}_./:,+=@% -]/u;
const REASON = 'The value has a character that the shell would act on.';

function checkAt({ place, offset }: ShellHole, outline: string): Check {
  const isLiteral = place === "'" || place === 'comment' || place === 'literalDocument';
  const followsName = !isLiteral && matchesAt(/(?<=\$[A-Za-z_]\w{0,200})/y, outline, offset);
  const followsMark = !isLiteral && (outline[offset - 1] === '$' || followsEscape(outline, offset));
  const hasSpaces = place !== 'word' && place !== 'expansion';
  return (hole) => {
    const { text } = hole;
    const { written } = hole.macro;
    if (followsMark || (followsName && /^\w/.test(text))) {
      const reason = 'The value would become part of the variable or the escape before it.';
      throw needsTrust(reason, hole, 'Put "" between them.');
    }
    if (isEncodedBy(hole, 'shell')) {
      const hint = 'Assign it to a variable first, outside any quotes.';
      if (place !== 'word') throw needsTrust('shell(…) writes its own quotes, which mean nothing here.', hole, hint);
    } else if ((hasSpaces ? NOT_IN_QUOTES : NOT_IN_WORD).test(text)) {
      if (place === 'word') throw needsEncoder(REASON, hole, 'shell');
      const mended = encodedMacro(written, 'shell');
      if (place !== '"' && place !== "'")
        throw new Fault('unsafe-text', REASON, `Assign it first, as in name=${clip(mended)}, and use $name here.`);
      const isWhole = outline[offset - 1] === place && outline[offset + 1] === place;
      const [from, to] = isWhole ? [place + written + place, mended] : [written, place + mended + place];
      throw unsafeText(REASON, 'Write %.', from, to);
    }
  };
}

export const guardShell: Guard = (passage) => {
  const { outline } = passage;
  const { holes, words, strings } = readShell(outline);
  for (const string of strings) {
    const { start, end, key, endLine } = string;
    const decode = (text: string) => (string.hasEscapes ? text.replace(/\\([$`"\\])/g, '$1') : text);
    passage.nest(string, { decode, fallback: kindOfKey(key) });
    let last = (passage.holesIn(string)[0] as number) - 1;
    for (const line of endLine === undefined ? [] : outline.slice(start, end).split('\n')) {
      if (!line.includes(HOLE)) continue;
      last += holesIn(line).length;
      const group = groupOf(line, last);
      passage.watch(last, (hole, holes) => {
        if (textOfGroup(group, holes).trim() === endLine)
          throw needsTrust('The value would end the here-document.', hole, 'Choose another word to end it.');
      });
    }
  }
  const asPath = (text: string) => text.replace(/["']/g, '').replace(/^[\w-]+=/, '');
  for (const word of words) {
    const text = outline.slice(word.start, word.end);
    if (text.includes('/') && !/\s|^(https?:|jdbc:)/i.test(asPath(text)))
      passage.nest(word, { decode: asPath, guard: 'path', encoder: 'shell' });
    if (!/^\0+$/.test(text)) continue;
    const group = groupOf(text, passage.holesIn(word).at(-1) as number);
    passage.watch(group.last, (hole, holes) => {
      if (textOfGroup(group, holes) === '')
        throw needsEncoder('The value is empty, so the shell would drop the argument.', hole, 'shell');
    });
  }
  for (const [index, hole] of holes.entries()) passage.watch(index, checkAt(hole, outline));
};
