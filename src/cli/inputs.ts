// The templates that a command works on.

import { resolve } from 'node:path';
import { findMisspeltParamErrors } from '../project/checking.js';
import { NotTextError, UsageError } from '../project/files.js';
import { findJobs, type Jobs } from '../project/jobs.js';
import type { Source } from '../project/source.js';
import { type Request, readStdin, STDIN } from './command.js';
import type { Flags } from './flags.js';

export const INLINE = '<text>';

export const dataFilesOf = (flags: Flags) => [flags.calendar ?? [], flags.params ?? []].flat();

export function findRequestedJobs({ paths, flags, workspace }: Request, takesIncluders = false): Jobs {
  return findJobs(workspace, { paths, dataFiles: dataFilesOf(flags), out: flags.out, takesIncluders });
}

/**
 * Reads the inputs, and throws for a misspelt parameter. `check` gives `passOver`, which receives each file that is not
 * text. That file is then skipped, and `check` reports misspelt parameters itself.
 */
export async function readInputs(
  request: Request,
  { files } = findRequestedJobs(request),
  passOver?: (file: string, error: NotTextError) => void,
): Promise<Source[]> {
  const { paths, flags, workspace } = request;
  const { expression = [], dialect, 'stdin-filename': stdinName } = flags;
  if (stdinName !== undefined && !paths.includes('-'))
    throw new UsageError('--stdin-filename names the template on standard input, so give - too.');
  if (paths.length + expression.length === 0)
    throw new UsageError('Give a file, a folder, a glob, - for standard input, or -e TEXT.');
  const isSql = dialect !== undefined;
  const inputs = expression.map((text) => workspace.sourceOfText(INLINE, text));
  for (const file of files) {
    try {
      if (file !== '-') inputs.push(workspace.sourceOf(file, isSql));
      else if (!stdinName) inputs.push(workspace.sourceOfText(STDIN, await readStdin()));
      else {
        workspace.texts.set(resolve(stdinName), await readStdin());
        inputs.push(workspace.sourceOf(stdinName, isSql));
      }
    } catch (thrown) {
      if (!passOver || !(thrown instanceof NotTextError)) throw thrown;
      passOver(file, thrown);
    }
  }
  const [stray] = passOver ? [] : findMisspeltParamErrors(inputs);
  if (stray) throw stray;
  return inputs;
}
