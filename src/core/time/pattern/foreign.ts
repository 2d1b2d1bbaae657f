// Recognises strftime, Oracle and Moment formats, which Java would read as something else.

/** The Java letters for each directive of C and Python, and for MySQL's `%i` and `%s` (minute and second). */
const DIRECTIVES: Readonly<Record<string, string>> = {
  ...{ Y: 'yyyy', y: 'yy', m: 'MM', b: 'MMM', B: 'MMMM', d: 'dd', e: 'd', j: 'DDD', F: 'yyyy-MM-dd' },
  ...{ a: 'EEE', A: 'EEEE', u: 'u', G: 'RRRR', V: 'II' },
  ...{ H: 'HH', I: 'hh', p: 'a', M: 'mm', i: 'mm', S: 'ss', s: 'ss', f: 'SSSSSS', z: 'Z', Z: 'z', T: 'HH:mm:ss' },
};

interface Language {
  readonly reason: string;
  /** A global regular expression. Group 1 is quoted text, which is kept, and group 2 is passed to `inJava`. */
  readonly spelling: RegExp;
  readonly inJava: (part: string | undefined) => string;
}

const LANGUAGES: readonly Language[] = [
  {
    reason: "This is a strftime format, and patterns here are Java's, in which % is printed.",
    spelling: /('[^']*')|%-?([A-Za-z])(?!\2)/g,
    // `j` is not a pattern letter, so a directive that Java lacks makes the result invalid, and it is not suggested.
    inJava: (letter = '') => DIRECTIVES[letter] ?? 'j',
  },
  {
    reason: 'HH already counts to 23, so the 24 in HH24 would be printed.',
    spelling: /('[^']*')|hh24(?:(\W?)mi)?/gi,
    inJava: (separator) => (separator === undefined ? 'HH' : `HH${separator}mm`),
  },
  {
    reason: 'Outside single quotes, W is the week of the month.',
    spelling: /('[^']*')|\[W\](?=[WwI])|(?<=[yYRG]-?)W(?=ww|WW|II)/g,
    inJava: () => "'W'",
  },
  {
    reason: "E is the weekday's name, and u is its number.",
    spelling: /('[^']*')|(?<=^[^M]*WW-?)E$/g,
    inJava: () => 'u',
  },
];

/** Returns the error message and the equivalent Java pattern, or undefined if `text` is not in another language. */
export function translateToJava(text: string): { reason: string; corrected: string } | undefined {
  for (const { reason, spelling, inJava } of LANGUAGES) {
    const corrected = text.replace(spelling, (_, quoted?: string, part?: string) => quoted ?? inJava(part));
    if (corrected !== text) return { reason, corrected };
  }
  return undefined;
}
