import { MacroError } from 'timemacro';
import { isSecret } from 'timemacro/editor';
import { attempt } from './attempt.js';
import { inBackground } from './background.js';
import { byId } from './dom.js';
import { ResultViewer, TemplateEditor } from './editor.js';
import { EXAMPLES, FIRST } from './examples.js';
import { drawForm, fillForm, readForm, setField, showFieldFaults } from './form.js';
import { messageOf } from './hints.js';
import { callOf, type Job } from './job.js';
import { showFaults, showKind, showMacros, showParams } from './panels.js';
import { nextAwkward } from './runs.js';
import { optionsOf } from './settings.js';
import { fragmentOf, restore, restoreAfterReload, type State, save, saveForReload } from './state.js';
import { showOutlook, showRuns, showStrips } from './timeline.js';

const editor = new TemplateEditor(byId('template'), () => shown?.options, updateSoon);
const viewer = new ResultViewer(byId('result'));
const examples = byId<HTMLSelectElement>('example');
let values = new Map<string, string>();
const [analyse, simulate] = [inBackground('jobOf'), inBackground('outlookOf')];
let shown: Job | undefined;
/** The analysis of the page as it is now. It is undefined from a change until the pause after that change ends. */
let latest: Promise<Job | undefined> | undefined;
/** Whether the page shows an example from the menu, and so no work of the user's. */
let isExample = false;
const PAUSE_MS = 120;
let timer: ReturnType<typeof setTimeout> | undefined;

const currentState = (): State => ({ source: editor.text, settings: readForm(), values });

function show(job: Job, message: string): void {
  shown = job;
  editor.show(job);
  viewer.show(job.result);
  showKind(job, chooseKind);
  showFieldFaults(job.fieldFaults);
  showFaults(job, editor.actionsOn(job.source));
  showParams(job, values);
  showMacros(job.macros);
  showRuns(job.runs, goTo);
  showStrips(job.strips);
  byId('status').textContent = job.fieldFaults.size > 0 ? '' : message || job.note;
}

/** Marks everything that was derived from the page's earlier state as out of date. */
function invalidate(keepsOutlook = false): void {
  clearTimeout(timer);
  latest = undefined;
  if (!keepsOutlook) byId('outlook').ariaBusy = 'true';
  for (const status of document.querySelectorAll('.copy [role=status]')) status.textContent = '';
}

async function update(message = '', keepsOutlook = false): Promise<void> {
  invalidate(keepsOutlook);
  const state = currentState();
  save(state);
  const asked = analyse(state);
  latest = asked;
  const job = await asked;
  if (!job || latest !== asked) return;
  show(job, message);
  if (!byId('outlook').ariaBusy) return;
  const { source, options, runs, diagnostics } = job;
  const hasFaults = diagnostics.length > 0;
  const findings = options.schedule && runs.length > 0 ? await simulate({ source, options, runs, hasFaults }) : [];
  if (!findings || latest !== asked) return;
  // A jump to a finding keeps the findings. Simulating from the new time would name another gap.
  showOutlook(findings, (at) => goTo(at, '', true));
  byId('outlook').ariaBusy = null;
}

/** Returns the analysis of the page as it is now, or undefined if the page changes first. */
function currentJob(): Promise<Job | undefined> | undefined {
  if (!latest) update();
  return latest;
}

function leaveExample(): void {
  isExample = false;
  examples.value = '';
}

function updateSoon(): void {
  invalidate();
  leaveExample();
  timer = setTimeout(update, PAUSE_MS);
}

function goTo(at: string, message?: string, keepsOutlook?: boolean): void {
  setField('at', at);
  update(message, keepsOutlook);
}

function chooseKind(kind: string): void {
  setField('kind', kind);
  editor.focus();
  updateSoon();
}

function load(state: State): void {
  fillForm(state.settings);
  values = new Map(state.values);
  editor.reset(state.source);
  update();
}

/** The user's work gets an entry in the history. One example replaces another, so that one Back is enough. */
function loadExample(): void {
  const example = EXAMPLES[examples.value];
  if (!example) return;
  save(currentState());
  if (!isExample) save(example, 'pushState');
  isExample = true;
  load(example);
}

/** `text` is undefined where there is nothing to copy, and the clipboard then keeps what it has. */
function onCopy(id: string, text: (job: Job) => string | undefined): void {
  const status = byId(id).previousElementSibling as HTMLElement;
  byId(id).onclick = async () => {
    const job = await currentJob();
    const copy = job && text(job);
    status.textContent = !copy
      ? 'Nothing to copy'
      : await navigator.clipboard.writeText(copy).then(
          () => 'Copied',
          () => 'The browser did not allow copying',
        );
  };
}

/** A link has only the values that the template reads, and never a secret. */
function link({ inputs }: Job): string {
  const used = new Map(
    [...values].filter(([name, value]) => inputs.some((input) => input.name === name) && !isSecret(name, value)),
  );
  return new URL(
    fragmentOf({ ...currentState(), values: used }, byId<HTMLInputElement>('with-values').checked),
    location.href,
  ).href;
}

drawForm();
examples.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
examples.onchange = loadExample;
byId('settings').oninput = updateSoon;
byId('with-values').oninput = () => update('', true);
byId('params').oninput = ({ target }) => {
  const { dataset, value } = target as HTMLInputElement;
  values.set(dataset.param ?? '', value);
  updateSoon();
};
byId('awkward').onclick = () => {
  const next = attempt(() => nextAwkward(optionsOf(readForm())));
  if (next instanceof MacroError) update(messageOf(next));
  else goTo(next.at, next.why);
};
onCopy('copy-result', ({ result }) => result);
onCopy('copy-call', callOf);
onCopy('copy-link', link);
addEventListener('submit', (event) => event.preventDefault());
addEventListener('pagehide', () => saveForReload(currentState()));
addEventListener('popstate', () => {
  leaveExample();
  load(restore() ?? FIRST);
});

load(restoreAfterReload() ?? restore() ?? FIRST);
