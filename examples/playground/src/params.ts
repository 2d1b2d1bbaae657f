// From what is typed in a parameter's field to its value.
import type { Options } from 'timemacro';
import { type Input, readList } from 'timemacro/editor';

/** `007` is not a number, because it would print as 7. */
const NUMBER = /^\s*[-+]?(0|[1-9]\d*)(\.\d+)?\s*$/;

function valueIn(typed: string, { takes }: Input): unknown {
  if (takes.includes('list')) return readList(typed) ?? typed;
  const isConstant = takes.includes('number') && /^(true|false|null)$/i.test(typed.trim());
  return isConstant ? JSON.parse(typed.toLowerCase()) : typed;
}

/**
 * Each field has a key, so that its name is completed even if it is empty. A number stays text and is defined as a
 * number, so that the library keeps every digit of `100.0`.
 */
export function paramOptionsOf(inputs: readonly Input[], values: ReadonlyMap<string, string>): Options {
  const params = inputs.map((input) => {
    const typed = values.get(input.name);
    return [input.name, typed ? valueIn(typed, input) : input.required ? undefined : null];
  });
  const numbers = inputs
    .filter(
      ({ name, takes }) => takes.includes('number') && !takes.includes('list') && NUMBER.test(values.get(name) ?? ''),
    )
    .map(({ name }) => [name, { type: 'number' }]);
  return { params: Object.fromEntries(params), ...(numbers.length > 0 && { define: Object.fromEntries(numbers) }) };
}
