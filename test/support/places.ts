// Awkward values, and the ways to compose a place for them.
import fc from 'fast-check';
import { MacroError, type Options, render } from 'timemacro';

const PIECES = [
  ...'\'"`\\$&?#%+=;:,./*-~!|<>(){}[]@^_ \t\n\r\x7f\x85\u2028é订',
  ...['😀', '..', ': ', ' #', '//', '--', ']]>', '&amp;', '$(printf x)', '${x}', '%2e', '%40', "' or '1'='1"],
  ...['null', 'no', 'On', '0', '07', '10', '1.5', 'a[$(printf 1)]'],
];
const plain = fc.stringMatching(/^[a-z][a-z0-9]{0,3}$/);
const awkward = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), plain), { maxLength: 3 })
  .map((pieces) => pieces.join(''));

export const VALUES = [...new Set(fc.sample(awkward, Number(process.env.TIMEMACRO_GUARD_VALUES ?? 700)))];

/** The same text as it is, after a block, and inside one. */
export const compositions = (template: string) => [
  template,
  `$<if off>other$<endif>${template}`,
  `$<if off>other$<else>${template}$<endif>`,
];

/** Each value that passes, with its text, which is the same in every composition. */
export function passing(template: string, options: Options = {}): [value: string, text: string][] {
  return VALUES.flatMap((v): [string, string][] => {
    const texts = compositions(template).map((source) => {
      try {
        return render(source, { ...options, params: { ...options.params, v, off: false } });
      } catch (error) {
        if (error instanceof MacroError && /^unsafe|^value/.test(error.code)) return undefined;
        throw error;
      }
    });
    if (new Set(texts).size > 1) throw new Error(`${JSON.stringify(v)} gives ${JSON.stringify(texts)}`);
    return texts[0] === undefined ? [] : [[v, texts[0]]];
  });
}
