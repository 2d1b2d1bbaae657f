import { orNothing } from '../core/errors/index.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { GuardName, Options } from '../core/options/types.js';
import { kindOfSource } from '../guards/target.js';
import { LANGUAGE } from '../language.js';

/**
 * The kind of text that a template is, as the command decides it: `guard`, or else what its start shows, or else SQL where
 * there is a dialect and it is more than one word. It is undefined for any other text, and never throws.
 *
 * @example textKindOf('https://api.test/u?name=${buyer}', { dialect: 'postgres' }) // 'url'
 */
export function textKindOf(source: string, options: Options = NO_OPTIONS): GuardName | undefined {
  return orNothing(() => kindOfSource(LANGUAGE, source, options, { writes: 'sqlByDefault', guard: options.guard }));
}
