export { type BackfillRange, type BackfillRun, backfill, forEachRow } from './api/backfill.js';
export { check } from './api/check.js';
export { compile } from './api/compiled.js';
export { type AddFields, customFields, type FieldValue } from './api/custom-fields.js';
export { type DefinedParam, defineParams } from './api/define-params.js';
export { parse } from './api/parse.js';
export { type Rendered, renderConfig } from './api/render-config.js';
export { type SimulatedRange, type Simulation, type SourceSpan, simulate, type TimeSpan } from './api/simulate.js';
export {
  type BoundSql,
  bindSql,
  compileSql,
  renderSql,
  type SqlOptions,
  type SqlParts,
  type SqlTemplate,
} from './api/sql.js';
export { type SqlQuery, sql } from './api/tag.js';
export { evaluate, render } from './api/text.js';
export { type RunWindowBounds, windowOf } from './api/window.js';
export type { ErrorCode, Span } from './core/errors/fault.js';
export { MacroError } from './core/errors/macro-error.js';
export { fixedClock, systemClock } from './core/options/clock.js';
export type * from './core/options/types.js';
export type * from './core/syntax/nodes.js';
export type { Fiscal } from './core/time/fiscal.js';
export type { Rows } from './core/values/rows.js';
export { type Identifier, identifier, type RawSql, raw } from './core/values/trusted.js';
