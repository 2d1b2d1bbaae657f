import { orNothing } from '../core/errors/index.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { GuardName, Options } from '../core/options/types.js';
import { kindOfSource } from '../guards/target.js';
import { LANGUAGE } from '../language.js';

/**
 * Returns the kind of text that a template produces, as the command decides it. The option `guard` comes first, and
 * then the start of the text, such as `https://`. Otherwise a text of several words is SQL if there is a dialect. Any
 * other text gives undefined. It never throws.
 *
 * @example textKindOf('https://api.test/u?name=${buyer}', { dialect: 'postgres' }) // 'url'
 */
export function textKindOf(source: string, options: Options = NO_OPTIONS): GuardName | undefined {
  return orNothing(() => kindOfSource(LANGUAGE, source, options, { writes: 'sqlByDefault', guard: options.guard }));
}
