import { checkJob } from '../analysis/check.js';
import { MacroError, toFault } from '../errors/index.js';
import { asJson, type Command, ignoreClosedPipe, print, type Source, TEMPLATES } from './command.js';
import { asAnnotation, asLine, FINDING_FORMATS, type Finding, findingOf } from './findings.js';
import { Placer, readInputs, templatesOf } from './inputs.js';

function checkInput(input: Source): Finding[] {
  try {
    const job = templatesOf(input);
    const placer = new Placer(input, job);
    return checkJob(job, input.options).faults.map(([template, fault]) => findingOf(placer.errorOf(template, fault)));
  } catch (thrown) {
    // A config that is not JSON has that one fault.
    return [findingOf(new MacroError(toFault(thrown), input.text, undefined, input.name))];
  }
}

export const checkCommand: Command = {
  summary: 'Print every fault, without running anything',
  operands: TEMPLATES,
  example: 'sql/ --dialect postgres --format github',
  formats: FINDING_FORMATS,
  async run(request) {
    const findings = (await readInputs(request)).flatMap(checkInput);
    const { format } = request;
    const report =
      format === 'json'
        ? asJson(findings)
        : findings.map((each) => (format === 'github' ? asAnnotation(each) : asLine(each))).join('');
    // A reader that stops early, as head does, does not make the faults go away.
    await print(report).catch(ignoreClosedPipe);
    return findings.length === 0 ? 0 : 1;
  },
};
