import { relative } from 'node:path';
import { findFaults } from '../analysis/check.js';
import { type Fault, locator, toFault } from '../errors/index.js';
import { asJson, type Command, ignoreClosedPipe, print, type Source, TEMPLATES } from './command.js';
import { readInputs, templatesOf } from './inputs.js';

function checkInput(input: Source) {
  const locate = locator(input.text);
  const finding = ({ code, reason, hint }: Fault, offset: number) => ({
    file: input.name,
    ...locate(offset),
    code,
    message: reason,
    hint,
  });
  try {
    return templatesOf(input).flatMap((template) =>
      findFaults(template.source, input.options, template.treatment, template.isTyped).map((fault) =>
        finding(fault, template.inFile(fault.span ?? { start: 0, end: 0 }).start),
      ),
    );
  } catch (thrown) {
    // A config that is not JSON has that one fault.
    const fault = toFault(thrown);
    return [finding(fault, fault.span?.start ?? 0)];
  }
}

type Finding = ReturnType<typeof checkInput>[number];

const asLine = ({ file, line, column, code, message, hint }: Finding) =>
  `${file}:${line}:${column}: ${code}: ${message} ${hint}\n`;

/** GitHub finds a file from the root of the checkout, whichever folder the step runs in. */
function asAnnotation({ file, line, column, code, message, hint }: Finding): string {
  const path = relative(process.env.GITHUB_WORKSPACE ?? '.', file).replace(/[%\r\n:,]/g, encodeURIComponent);
  const text = `${message} ${hint}`.replace(/[%\r\n]/g, encodeURIComponent);
  return `::error file=${path},line=${line},col=${column},title=${code}::${text}\n`;
}

export const checkCommand: Command = {
  summary: 'Print every fault, without running anything',
  operands: TEMPLATES,
  example: 'sql/ --dialect postgres --format github',
  formats: ['text', 'json', 'github'],
  async run(request) {
    const findings = (await readInputs(request)).flatMap(checkInput);
    const { format } = request;
    const report =
      format === 'json' ? asJson(findings) : findings.map(format === 'github' ? asAnnotation : asLine).join('');
    // A reader that stops early, as head does, does not make the faults go away.
    await print(report).catch(ignoreClosedPipe);
    return findings.length === 0 ? 0 : 1;
  },
};
