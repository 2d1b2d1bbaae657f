// Finds the examples in a page of the manual.
import type { Options } from 'timemacro';
import ts from 'typescript';

export interface Block {
  readonly code: string;
  readonly needsMariadb: boolean;
}

export function blocksOf(page: string, language: string): Block[] {
  const fence = new RegExp(`(<!-- needs: MariaDB -->\\n)?\`\`\`${language}\\n(.*?)\`\`\``, 'gs');
  return [...page.matchAll(fence)].map(([, needs, code = '']) => ({ code, needsMariadb: needs !== undefined }));
}

/** The comment straight after a statement: `// => value`, perhaps over several lines, or `// throws code: message`. */
const CLAIM = /^\s*\/\/ (?:throws (?<code>[\w-]+)(?:: (?<message>.*))?|=> (?<value>.*(?:\n\/\/ [ }].*)*))/;

/** The block as a function's body that calls `importModule`, `expectValue` and `expectError`. */
export function toScript(code: string): string {
  const file = ts.createSourceFile('example.ts', code, ts.ScriptTarget.Latest, true);
  const statements = file.statements.map((statement) => {
    if (ts.isImportDeclaration(statement)) {
      return `const ${statement.importClause?.getText()} = importModule(${statement.moduleSpecifier.getText()});`;
    }
    const claim = CLAIM.exec(code.slice(statement.end))?.groups;
    if (!claim || !ts.isExpressionStatement(statement)) return statement.getText();
    const expression = statement.expression.getText();
    if (claim.code) return `expectError(() => ${expression}, '${claim.code}', ${JSON.stringify(claim.message ?? '')});`;
    return `expectValue(${expression}, ${claim.value?.replaceAll('\n//', '\n')});`;
  });
  return ts.transpile(statements.join('\n'), { target: ts.ScriptTarget.Latest });
}

export interface TableExample {
  readonly template: string;
  /** It says how the template is rendered: as text, as SQL, or in a flavor. */
  readonly column: (typeof TEMPLATE_COLUMNS)[number];
  /** The Result cell, as written. */
  readonly result: string;
  /** From the row's Options and Parameters cells, over the sentence above the table, over the sentence for the page. */
  readonly options: Options;
}

const TEMPLATE_COLUMNS = ['Macro', 'SQL', 'dataworks', 'dolphinscheduler'] as const;

/** Evaluates the object literal in backticks that a cell or a sentence shows. */
function objectIn(text = ''): Options {
  const [, literal = '{}'] = /`(\{.*\})`/s.exec(text) ?? [];
  return new Function(`return ${literal}`)();
}

export function tableExamplesOf(page: string): TableExample[] {
  const common = objectIn(/tables on this page use the options\s+`[^`]*`/.exec(page)?.[0]);
  return [...page.matchAll(/(?:the options\s+(`[^`]*`):\n\n)?((?:^\|.*\n)+)/gm)].flatMap(([, options, table = '']) => {
    const [heading = [], , ...rows] = table
      .trimEnd()
      .split('\n')
      .map((line) =>
        line
          .split('|')
          .slice(1, -1)
          .map((cell) => cell.trim()),
      );
    if (heading.at(-1) !== 'Result') return [];
    return rows.flatMap((row) =>
      TEMPLATE_COLUMNS.flatMap((column) => {
        const template = /`(.*?)`/.exec(row[heading.indexOf(column)] ?? '')?.[1];
        if (template === undefined) return [];
        const given = { ...common, ...objectIn(options), ...objectIn(row[heading.indexOf('Options')]) };
        const params = { ...given.params, ...objectIn(row[heading.indexOf('Parameters')]) };
        return { template, column, result: row.at(-1) ?? '', options: { ...given, params } };
      }),
    );
  });
}
