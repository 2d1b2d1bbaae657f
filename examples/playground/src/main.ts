import { MacroError } from 'timemacro';
import { attempt } from './attempt.js';
import { byId } from './dom.js';
import { ResultViewer, TemplateEditor } from './editor.js';
import { EXAMPLES, FIRST } from './examples.js';
import { drawForm, fillForm, readForm, setPlannedTime, showFieldFaults } from './form.js';
import { messageOf } from './hints.js';
import { callOf, type Job, jobOf } from './job.js';
import { showFaults, showKind, showMacros, showParams } from './panels.js';
import { nextAwkward } from './runs.js';
import { fragmentOf, restore, type State, save } from './state.js';
import { showTimeline } from './timeline.js';

const editor = new TemplateEditor(byId('template'), () => job.options, updateSoon);
const viewer = new ResultViewer(byId('result'));
const examples = byId<HTMLSelectElement>('example');
let values = new Map<string, string>();
let job: Job;
/** Whether the page shows an example from the menu, and so no work of the user's. */
let isExample = false;
/** The pause in typing that an update waits for. It grows with the template, so that a long one never holds up a key. */
let pauseMs = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

const currentState = (): State => ({ source: editor.text, settings: readForm(), values });

function update(message = ''): void {
  clearTimeout(timer);
  const startMs = performance.now();
  job = jobOf(currentState());
  editor.show(job);
  viewer.show(job.result);
  showKind(job);
  showFieldFaults(job.fieldFaults);
  showFaults(job, editor.actionsOn(job.source));
  showParams(job.inputs, values);
  showMacros(job.macros);
  const note = showTimeline(job, goTo);
  byId('status').textContent = message || note;
  pauseMs = Math.min(100 + 5 * (performance.now() - startMs), 600);
  save(currentState());
}

function leaveExample(): void {
  isExample = false;
  examples.value = '';
}

function updateSoon(): void {
  clearTimeout(timer);
  leaveExample();
  for (const status of document.querySelectorAll('.copy [role=status]')) status.textContent = '';
  timer = setTimeout(update, pauseMs);
}

function goTo(at: string, message?: string): void {
  setPlannedTime(at);
  update(message);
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
function onCopy(id: string, text: () => string | undefined): void {
  const status = byId(id).previousElementSibling as HTMLElement;
  byId(id).onclick = async () => {
    update();
    const copy = text();
    status.textContent = !copy
      ? 'Nothing to copy'
      : await navigator.clipboard.writeText(copy).then(
          () => 'Copied',
          () => 'The browser did not allow copying',
        );
  };
}

/** Only the values that the template reads go in a link. */
function link(): string {
  const used = new Map(job.inputs.map(({ name }) => [name, values.get(name) ?? '']));
  return new URL(
    fragmentOf({ ...currentState(), values: used }, byId<HTMLInputElement>('with-values').checked),
    location.href,
  ).href;
}

drawForm();
examples.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
examples.onchange = loadExample;
byId('settings').oninput = updateSoon;
byId('params').oninput = ({ target }) => {
  const { dataset, value } = target as HTMLInputElement;
  values.set(dataset.param ?? '', value);
  updateSoon();
};
byId('awkward').onclick = () => {
  update();
  const next = attempt(() => nextAwkward(job.options));
  if (next instanceof MacroError) update(messageOf(next));
  else goTo(next.at, next.why);
};
onCopy('copy-result', () => job.result);
onCopy('copy-call', () => callOf(job));
onCopy('copy-link', link);
addEventListener('submit', (event) => event.preventDefault());
addEventListener('beforeunload', () => save(currentState()));
addEventListener('popstate', () => {
  leaveExample();
  load(restore() ?? FIRST);
});

load(restore() ?? FIRST);
