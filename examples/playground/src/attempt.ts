import { MacroError } from 'timemacro';

/** What `body` gives, or the library's error. */
export function attempt<Result>(body: () => Result): Result | MacroError {
  try {
    return body();
  } catch (error) {
    if (error instanceof MacroError) return error;
    throw error;
  }
}
