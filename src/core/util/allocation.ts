// Once the objects from one literal have lived long, as those of a compiled template do, V8 allocates all later ones
// from that literal in its old generation. A script that is rendered only once then takes half as long again. V8 does
// not track what `new`, `slice` and `{}` make, so the parts that nearly every template has are made in those ways.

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
