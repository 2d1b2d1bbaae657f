import { syntaxOf } from '../core/options/syntax.js';
import type { Options } from '../core/options/types.js';
import type { TemplateNode } from '../core/syntax/nodes.js';
import { parseText } from '../core/syntax/scanner.js';
import { macroFinderFor } from '../guards/find-macros.js';
import { FLAVORS } from '../vendors/flavors.js';
import { withTemplate } from './call.js';

/**
 * Returns the template's AST: readonly, JSON-safe nodes in a union on `kind`, each with its span.
 *
 * @example parse('dt=$<yyyymmdd-1>').parts.map((part) => part.kind) // ['text', 'macro']
 */
export function parse(source: string, options?: Options): TemplateNode {
  return withTemplate(source, options, (checked) =>
    parseText(source, syntaxOf(FLAVORS, checked), FLAVORS, (reader) => macroFinderFor(checked)(reader, source)),
  );
}
