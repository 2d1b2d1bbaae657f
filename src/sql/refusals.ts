// Why a value cannot be written, and how to write the template instead.

import { Fault, optionHint } from '../core/errors/index.js';
import { encodedMacro, suggestMacroRewrite } from '../core/template/evaluated-macro.js';
import type { Ban } from '../core/template/outline.js';

/** In a hint, `%` is replaced by the macro as `rewrite` rewrites it. */
type Row = readonly [reason: string, hint: string, rewrite?: (written: string) => string];

const asIdentifier = (written: string) => encodedMacro(written, 'identifier');
const inQuotes = (written: string) => `'${written}'`;
const inBrackets = (written: string) => `(${written})`;

const BARE_TEXT = 'The value is text, and the macro is outside quotes.';
const BARE_DATE = 'This date is outside quotes, where the database would evaluate it as arithmetic.';
const NO_NAME = 'A name belongs here, and the value is not a plain name';
const LOOSER = 'whose precedence is no higher than an adjacent operator, like "or" beside "and"';

const REFUSALS = {
  // The template
  disputedComment: [
    'Databases disagree on where this comment ends.',
    'Remove the comment, lone CR or final backslash inside it.',
  ],
  nulInTemplate: ['The template has a NUL character, where some databases stop reading.', 'Remove it.'],
  tagInQuotes: [
    'A tag cannot be inside a string or a quoted name.',
    'Put the block around the quotes, or choose the text with #{test ? a : b}.',
  ],
  ownPlaceholder: [
    'The template has a placeholder of its own, which would be mixed up with the bind parameters.',
    "Write that value as a macro, as in '${name}', or build the query from compileSql(…).parts().",
  ],

  // The place
  afterBackslash: [
    'The macro follows an unfinished backslash escape, which would consume the start of its value.',
    "Double the backslash, as in 'C:\\\\${dir}', or move it into the value.",
  ],
  besideQuote: [
    'The macro touches a quote or a prefix from outside, so its value could change how a string or name is read.',
    'Move the macro inside the quotes, or put a space or an operator between them.',
  ],
  besideDollar: [
    'The macro touches a $, so its value could form a placeholder or a dollar quote.',
    "Put a space between them, or use an ordinary string, as in '${name}'.",
  ],
  continuesString: [
    'The macro follows a string that its value could continue.',
    'Move the macro inside the quotes, or put an operator between them.',
  ],
  unclosedQuote: [
    'The macro is in a string or quoted name that is never closed.',
    `Close the quote, and ${optionHint('checkDialect')} is the one the SQL was written for.`,
  ],
  unclosedComment: [
    'The macro is in a comment that is never closed, so it would stay as text.',
    'Close the comment. If the /* is part of a path, put the path in quotes.',
  ],
  inDoubt: [
    'Engines read the SQL before this macro in different ways, so its context is unknown.',
    `${optionHint('setDialect')} match your database, or remove the unusual comment or quoting before it.`,
  ],
  inComment: [
    'The macro is in a comment, which its value could end or which the text beside a block has formed.',
    'Move it out of the comment.',
  ],
  keptQuote: [
    'This macro would be kept as written, and a quote, backslash or comment delimiter in it would change the SQL after it.',
    `Give it a value, or switch its delimiter off with ${optionHint('delimiters')}.`,
  ],

  // Characters
  needsDialect: [
    'The value needs quotes, parentheses or escapes here, and how to write those depends on the database.',
    'Give a dialect.',
  ],
  badCharacter: [
    'The value has a NUL character or half of a surrogate pair, which SQL text cannot carry.',
    "Clean the value, or encode it, as in x'${hex}'.",
  ],
  beyondCharset: [
    "In this dialect a name or an N'…' string cannot hold a character beyond U+FFFF, such as an emoji.",
    'Choose another name, or drop the N.',
  ],
  narrowString: ["Without N before it, this string is narrowed to the database's code page.", "Write N'…'."],
  backslash: [
    'The value has a backslash, which some engines read as an escape and others do not.',
    `${optionHint('setDialect')} match your database.`,
  ],
  quoteInDdl: [
    "Hive's parser reads this statement, and its escapes are not documented for this engine.",
    'Clean the value.',
  ],
  quoteInName: ['A quoted name cannot hold " in this dialect.', 'Rename it.'],
  substitutedInName: [
    'In this dialect a quoted name cannot hold $ { ; a quote, a backslash, a line break or a comment delimiter, which its clients act on.',
    'Rename it.',
  ],
  substituted: [
    "The value holds or forms text that this database's client acts on even in a string: a variable reference, or a line that ends a statement.",
    'Clean the value, or pass it to the driver as a parameter of your own.',
  ],
  unicodeSpace: [
    'After a quote in a comment, or a backslash before a quote, this engine turns a Unicode space in a value into a plain one.',
    'Remove that quote or backslash from the template.',
  ],
  onCommandLine: [
    'The client would end this command at a line break in the value, or act on a backslash, a backtick or a $ in it.',
    'Clean the value, or move the macro into a statement of its own, such as one that creates a temporary view.',
  ],
  inRows: [
    'In the rows of copy, a value cannot hold a tab, a backslash, a quote, a comma, a line break or the delimiter.',
    'Use insert for this value. If the rows have ended, put a line \\. after them.',
  ],
  inDollarBody: [
    'In this dollar-quoted body a value cannot hold $, a quote or a backslash.',
    'Move the statement out of the body, or pass the value to it as an argument.',
  ],
  endsBody: [
    'The value could end the dollar-quoted body around it.',
    'Give the body a longer tag, as in $body$, or pass the value to it as an argument.',
  ],
  inRunnableComment: [
    'In a /*! … */ comment a value cannot be empty or hold part of a comment delimiter, since a server that skips the comment sees no strings in it.',
    'Move the macro out of the comment.',
  ],

  // Words and names
  notAWord: [
    'Here a value may hold only letters, digits and _.',
    'Quote the whole name, as in "orders_${name}" or `orders_${name}`, use identifier(…), or use an ordinary string.',
  ],
  formsKeyword: [
    'With the text beside it, the value forms a keyword.',
    'For a name, quote the whole word, as in "t${name}" or `t${name}`.',
  ],
  inStagePath: [
    'The macro is in a stage path that has no quotes.',
    "Put the whole path in quotes, as in '@stage/dt=${day}/'.",
  ],
  emptyValue: [
    'The value is empty, which would change the SQL around it.',
    'Give it a value, or put this part in $<if …>.',
  ],
  notAName: [`${NO_NAME}, or is a keyword.`, 'To quote it as a name, write %.', asIdentifier],
  codeAsName: [
    `${NO_NAME}.`,
    `If it is a name, use identifier(…). If it is meant to be SQL, ${optionHint('passFragment')}.`,
  ],
  notADirection: [
    'After an item of order by, the value must be asc or desc.',
    "For a default, write it as in ${direction ?? 'asc'}.",
  ],
  notANumber: [
    'With the digits beside it, the value would be a name where a number belongs.',
    'For a string, put quotes around the whole of it.',
  ],

  // Values
  bareText: [BARE_TEXT, 'Write %.', inQuotes],
  bareWord: [BARE_TEXT, 'For a string or a date, put the macro in quotes. For a column, use identifier(…).'],
  bareCode: [
    BARE_TEXT,
    `For a string, put the macro in quotes. If it is meant to be SQL, ${optionHint('passFragment')}.`,
  ],
  leadingZero: [
    'The value has a leading zero, which the database would drop.',
    'For a code or a date, put quotes around the whole of it. For a number, pass a number.',
  ],
  bareDate: [BARE_DATE, 'Put the whole date in quotes: %.', inQuotes],
  unquotedDate: [
    BARE_DATE,
    "Put the whole date in quotes, as in '$<yyyy-mm-dd>'. To subtract from a macro, put spaces around the sign.",
  ],
  notAList: [
    "The value is text, and not a list such as 'a','b' or 1,2.",
    'Pass an array. For a single string, put the macro in quotes.',
  ],
  listInString: [
    'The value is a list, which would be one string here.',
    'Put the macro outside quotes, as in: in (${ids}).',
  ],
  bareList: [
    'A list of text or of rows must be directly inside parentheses.',
    'For columns, use identifier(…). For values, put parentheses around the macro.',
  ],
  notAnArray: [
    'An array belongs here, and the list would be written as separate values.',
    'Write in (${ids}) to compare with a list, or array[${ids}] to make an array.',
  ],
  emptyList: [
    'The list is empty. SQL has no empty list, and "not in (NULL)" would silently match nothing.',
    'Put the condition between $<if not empty name> and $<endif>.',
  ],
  noBooleans: [
    'Only the newest versions of this database have booleans.',
    'Write the value that the column holds, as in #{flag ? 1 : 0}.',
  ],
  repeatedHour: [
    "The window's start or end is in an hour that daylight saving repeats, and this dialect writes no UTC offset.",
    'Keep the column in UTC, and write it as in $<datetime(from(window.start), zone(UTC))>.',
  ],
  dateOutOfRange: [
    'The date is outside the years that this engine supports, and would be changed.',
    'Use a nearer date.',
  ],
  quotedLiteral: ['literal(…) writes its own quotes.', 'Put the macro outside quotes, or drop literal(…).'],
  notInPattern: ['like(…) belongs in the pattern after LIKE.', "Write it as in name like '%$<like(text)>%'."],
  noEscape: [
    'This LIKE has no escape character that is known here.',
    "Add a clause after the pattern, as in escape '!'.",
  ],
  backslashInPattern: ['This dialect cannot match a backslash in a LIKE pattern.', 'Search with instr(…) instead.'],

  // Settings
  notASetting: [
    'A setting or a path here may hold only letters, digits and _ . / : , = @ + -, and no comment delimiter.',
    'Put the macro in quotes, or use it in the query itself.',
  ],
  escapeInSetting: [
    'The value would need an escape, and this engine does not unescape a setting.',
    'Use the macro in the query itself, rather than through set.',
  ],
  setTwice: [
    'The script sets this variable itself, and there is a parameter of the same name.',
    'Rename one of them, or give the variable its value as in set dt=${dt}.',
  ],

  // Fragments
  misplacedFragment: [
    'A fragment must be separate from other text, outside quotes and comments.',
    'Put a space on each side of the macro.',
  ],
  openFragment: [
    'The fragment leaves a quote, a parenthesis or a comment open, or holds a semicolon.',
    'Close it, end any line comment with a line break, and leave the semicolon out.',
  ],
  looseOperator: [`The fragment has an operator outside parentheses ${LOOSER}.`, 'Write %.', inBrackets],
  looseNested: [
    `A nested fragment or an item of sql.join has an operator outside parentheses ${LOOSER}.`,
    'Put parentheses around the SQL inside it, as in (a or b).',
  ],

  // Loops and includes
  openInclude: ['The included text leaves a string or a block comment open.', 'Close it in that file.'],
  commentInInclude: ['A line comment in the included text would hide the SQL after it.', 'Write it as /* … */.'],
  semicolonInInclude: ['The included text ends in a semicolon, but the statement goes on.', 'Remove the semicolon.'],
  orBesideAnd: [
    'The inserted text starts or ends with "and", and has "or" outside parentheses.',
    'Put parentheses inside that text, as in "and (a or b)".',
  ],
  looseInclude: [`The included text has an operator outside parentheses ${LOOSER}.`, 'Write %.', inBrackets],
  looseUnion: [
    'The inserted text joins queries by union or except, and the set operator beside it would take only one of them.',
    'Make it a subquery, as in select * from (…) as t.',
  ],
  looseDivision: [
    'The inserted text has a division, but the * before it would be applied first.',
    'Put parentheses around it, and make it divide decimals, as in 1.0 * a / b. Whole numbers would lose the fraction.',
  ],
  looseItem: [
    `An item of the loop has an operator outside parentheses ${LOOSER}.`,
    'Put parentheses around the text of an item, inside any $<if>, and around the text after $<else>.',
  ],
  looseJoin: [
    `The loop is joined by an operator ${LOOSER}, so a second item would change its meaning.`,
    'Put parentheses around the loop, from before $<for> to after $<endfor>.',
  ],
} as const satisfies Record<string, Row>;

export type Refusal = keyof typeof REFUSALS;
export type SqlBan = Ban<Refusal>;

/** Returns the fault for a refusal. `written` is the macro's source text, which some hints rewrite. */
export function refuse(refusal: Refusal, written = '${name}'): Fault {
  const [reason, hint, rewrite]: Row = REFUSALS[refusal];
  return new Fault('unsafe-sql', reason, rewrite ? suggestMacroRewrite(written, rewrite(written), hint) : hint);
}
