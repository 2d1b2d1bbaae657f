// Finds the examples in a page of the manual.
import ts from 'typescript';

export interface Block {
  readonly code: string;
  readonly needsMariadb: boolean;
}

export function blocksOf(page: string, language: string): Block[] {
  const fence = new RegExp(`(<!-- needs: MariaDB -->\\n)?\`\`\`${language}\\n(.*?)\`\`\``, 'gs');
  return [...page.matchAll(fence)].map(([, needs, code = '']) => ({ code, needsMariadb: needs !== undefined }));
}

/** The comment straight after a statement: `// => value`, perhaps over several lines, or `// throws code`. */
const CLAIM = /^\s*\/\/ (?:throws (?<code>[\w-]+)|=> (?<value>.*(?:\n\/\/ [ }].*)*))/;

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
    if (claim.code) return `expectError(() => ${expression}, '${claim.code}');`;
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
  /** From an `options` comment above the table, over one for `page options` anywhere. */
  readonly options: { readonly at?: string };
}

const TEMPLATE_COLUMNS = ['Macro', 'SQL', 'dataworks', 'dolphinscheduler'] as const;

export function tableExamplesOf(page: string): TableExample[] {
  const common = JSON.parse(/<!-- page options: (.*) -->/.exec(page)?.[1] ?? '{}');
  return [...page.matchAll(/(?:<!-- options: (.*) -->\n)?((?:^\|.*\n)+)/gm)].flatMap(
    ([, options = '{}', table = '']) => {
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
          return { template, column, result: row.at(-1) ?? '', options: { ...common, ...JSON.parse(options) } };
        }),
      );
    },
  );
}
