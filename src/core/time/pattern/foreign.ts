// Patterns in another language, which Java would read as something else.

/** C's and Python's directives, with MySQL's `%i`. Its `%s` is the second too. */
const DIRECTIVES: Readonly<Record<string, string>> = {
  ...{ Y: 'yyyy', y: 'yy', m: 'MM', b: 'MMM', B: 'MMMM', d: 'dd', e: 'd', j: 'DDD', F: 'yyyy-MM-dd' },
  ...{ a: 'EEE', A: 'EEEE', u: 'u', G: 'RRRR', V: 'II' },
  ...{ H: 'HH', I: 'hh', p: 'a', M: 'mm', i: 'mm', S: 'ss', s: 'ss', f: 'SSSSSS', z: 'Z', Z: 'z', T: 'HH:mm:ss' },
};

interface Language {
  readonly reason: string;
  /** Global. Its first group is quoted text, which stays. */
  readonly spelling: RegExp;
  readonly inJava: (part: string | undefined) => string;
}

const LANGUAGES: readonly Language[] = [
  {
    reason: "This is a strftime format, and patterns here are Java's, in which % is printed.",
    spelling: /('[^']*')|%-?([A-Za-z])(?!\2)/g,
    // No pattern has a j, so a directive without a Java letter gets no suggestion.
    inJava: (letter = '') => DIRECTIVES[letter] ?? 'j',
  },
  {
    reason: 'HH already counts to 23, so the 24 in HH24 would be printed.',
    spelling: /('[^']*')|hh24(?:(\W?)mi)?/gi,
    inJava: (separator) => (separator === undefined ? 'HH' : `HH${separator}mm`),
  },
];

/** Where `text` is in another language, why that is a fault, and the text in Java's letters. */
export function respell(text: string): { reason: string; mended: string } | undefined {
  for (const { reason, spelling, inJava } of LANGUAGES) {
    const mended = text.replace(spelling, (_, quoted?: string, part?: string) => quoted ?? inJava(part));
    if (mended !== text) return { reason, mended };
  }
  return undefined;
}
