// V8 tracks how long the objects from each object or array literal live. If they live long, as those of a compiled
// template do, V8 allocates all later objects from that literal in its old generation. Rendering a new script once then
// takes about 50% longer. V8 does not track objects from `new`, `slice` or an empty `{}`, so the helpers here use those
// to create the most common nodes.

const NO_ITEMS: never[] = [];

export const newList = <Item>(): Item[] => NO_ITEMS.slice();

/** Returns a copy of an object literal, for a node of the AST, which must be a plain object. */
export const newObject = <const Fields extends object>(fields: Fields): Fields => Object.assign({}, fields);

/** A quicker `newObject({ start, end })`, since every token has a span. */
export function newSpan(start: number, end: number): { start: number; end: number } {
  const span = {} as { start: number; end: number };
  span.start = start;
  span.end = end;
  return span;
}
