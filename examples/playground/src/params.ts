// From what is typed in a parameter's field to its value.
import { type Input, readList } from 'timemacro/editor';

/** The library reads a number from text with every digit, so only a list and SQL's three constants are converted. */
function valueIn(typed: string, { takes }: Input): unknown {
  if (takes.includes('list')) return readList(typed) ?? typed;
  const isConstant = takes.includes('number') && /^(true|false|null)$/i.test(typed.trim());
  return isConstant ? JSON.parse(typed.toLowerCase()) : typed;
}

/** Each field has its key, so that it is completed although it be empty. */
export function paramsOf(inputs: readonly Input[], values: ReadonlyMap<string, string>): Record<string, unknown> {
  return Object.fromEntries(
    inputs.map((input) => {
      const typed = values.get(input.name);
      return [input.name, typed ? valueIn(typed, input) : input.required ? undefined : null];
    }),
  );
}
