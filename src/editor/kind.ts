import { orNothing } from '../errors/index.js';
import { kindOfSource } from '../guards/target.js';
import { NO_OPTIONS } from '../run/options.js';
import type { GuardName, Options } from '../run/types.js';

/**
 * The kind of text that a template is, as the command decides it: `guard`, or else what its start shows, or else SQL where
 * there is a dialect and it is more than one word. It is undefined for any other text, and never throws.
 *
 * @example textKindOf('https://api.test/u?name=${buyer}', { dialect: 'postgres' }) // 'url'
 */
export function textKindOf(source: string, options: Options = NO_OPTIONS): GuardName | undefined {
  return orNothing(() => kindOfSource(source, options, { writes: 'sqlByDefault', guard: options.guard }));
}
