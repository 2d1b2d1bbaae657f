export type { Input, InputKind } from './analysis/inputs.js';
export type { Token, TokenKind } from './core/syntax/parse-trace.js';
export { type Analysis, analyze, textKindOf } from './editor/analyze.js';
export { complete } from './editor/complete.js';
export { type Coverage, type CoveredRange, coverageOf } from './editor/coverage.js';
export type { Diagnostic, Fix } from './editor/diagnostics.js';
export { isSecret, readList } from './editor/values.js';
export type { Completion, CompletionKind } from './editor/vocabulary.js';
