import * as timemacro from 'timemacro';
import ts from 'typescript';
import { expect, test } from 'vitest';

test('the declarations promise only the values that are exported, and no internal class', () => {
  const program = ts.createProgram(['dist/index.d.ts', 'dist/editor.d.ts', 'dist/project.d.ts', 'dist/testing.d.ts'], {
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const valuesOf = (path: string) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(path) as ts.SourceFile) as ts.Symbol;
    return checker
      .getTypeOfSymbol(module)
      .getProperties()
      .map(({ name }) => name)
      .sort();
  };
  expect(program.getRootFileNames().map(valuesOf)).toEqual([
    Object.keys(timemacro).sort(),
    ['analyze', 'complete', 'coverageOf', 'isSecret', 'readList', 'textKindOf'],
    ['loadProject'],
    ['verifyLoad'],
  ]);
  const classes = program.getSourceFiles().flatMap(({ text }) => text.match(/(?<=^declare class )\w+/gm) ?? []);
  expect(new Set(classes)).toEqual(new Set(['MacroError']));
});
