export { check } from './api/check.js';
export {
  type BoundSql,
  bindSql,
  compileSql,
  renderSql,
  type SqlOptions,
  type SqlParts,
  type SqlTemplate,
} from './api/sql.js';
export { compile, evaluate, parse, render } from './api/text.js';
export type { ErrorCode, Span } from './errors/fault.js';
export { MacroError } from './errors/macro-error.js';
export { fixedClock, systemClock } from './run/clock.js';
export type * from './run/types.js';
export type * from './syntax/nodes.js';
export { type BackfillRange, type BackfillRun, backfill } from './task/backfill.js';
export { type AddFields, customFields, type FieldValue } from './task/custom-fields.js';
export { type DefinedParam, defineParams } from './task/define-params.js';
export { forEachRow } from './task/for-each.js';
export { type Rendered, renderConfig } from './task/render-config.js';
export { type SimulatedRange, type Simulation, type SourceSpan, simulate, type TimeSpan } from './task/simulate.js';
export { windowOf } from './task/window.js';
export type { Fiscal } from './time/fiscal.js';
export type { Scheduler } from './time/schedule/firings.js';
export type { Rows } from './values/rows.js';
export { type Identifier, identifier, type RawSql, raw } from './values/trusted.js';
