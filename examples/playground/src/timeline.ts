// The runs, the strip under them and the sentence on the year ahead.
import { MacroError } from 'timemacro';
import { attempt } from './attempt.js';
import { button, byId, centre, element, redraw, span } from './dom.js';
import { messageOf } from './hints.js';
import type { Job } from './job.js';
import type { Outlook, Question } from './outlook.js';
import { noteOn, type Run, runsAround } from './runs.js';
import { type Piece, type Strip, stripsOf } from './strip.js';

type GoTo = (at: string) => void;

function showRuns(runs: readonly Run[], goTo: GoTo): void {
  const list = byId('runs');
  const hadFocus = list.contains(document.activeElement);
  const itemOf = ({ at, label, isCurrent, window, clockChanges }: Run) => {
    const changes = clockChanges.map((change) => span('change', `Clocks ${change}`));
    const run = button('', () => goTo(at), span('when', label), span('note', window), ...changes);
    run.ariaCurrent = String(isCurrent);
    return element('li', {}, run);
  };
  if (!redraw(list, runs, () => runs.map(itemOf))) return;
  const current = list.querySelector<HTMLElement>('[aria-current=true]');
  centre(list, current ?? list.querySelector('li:nth-child(3)'));
  if (hadFocus) current?.focus({ preventScroll: true });
}

const MARKS: Record<Piece['kind'], string> = { once: '', gap: 'Gap: ', overlap: 'Overlap: ', off: 'Off: ' };

function showStrips(strips: readonly Strip[]): void {
  const rowOf = ({ subject, pieces }: Strip) => {
    const items = pieces.map(({ kind, label, ms, isCurrent }) => {
      // A label breaks only between its two ends.
      const ends = (MARKS[kind] + label).split(/(?<=–)( )/).map((text) => (text === ' ' ? text : span('end', text)));
      const item = element('li', { className: kind, ariaCurrent: String(isCurrent) }, ...ends);
      item.style.flexGrow = String(ms);
      return item;
    });
    return [span('name', subject), element('ol', { tabIndex: 0, ariaLabel: `What ${subject} covers` }, ...items)];
  };
  if (!redraw(byId('strip'), strips, () => strips.flatMap(rowOf))) return;
  for (const list of byId('strip').querySelectorAll('ol')) centre(list, list.querySelector('[aria-current=true]'));
}

let worker: Worker | undefined;
let isBusy = false;

/** A worker that is still on an older question is stopped. */
function showOutlook(question: Question | undefined, goTo: GoTo): void {
  const line = byId('outlook');
  const show = (outlook: Outlook | undefined) => {
    const { sentence = '', at } = outlook ?? {};
    isBusy = false;
    line.ariaBusy = null;
    redraw(line, outlook ?? '', () => [
      at ? button('link', () => goTo(at), `${sentence} Show the first →`) : span('note', sentence),
    ]);
  };
  if (isBusy) {
    worker?.terminate();
    worker = undefined;
  }
  if (!question) {
    show(undefined);
    return;
  }
  worker ??= new Worker(new URL('./outlook.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }) => show(data);
  worker.postMessage(question);
  isBusy = true;
  line.ariaBusy = 'true';
}

/** It gives what there is to say of the planned time, or why there are no runs. */
export function showTimeline({ source, options, diagnostics, fieldFaults }: Job, goTo: GoTo): string {
  const found = fieldFaults.size === 0 ? attempt(() => runsAround(options)) : undefined;
  const runs = Array.isArray(found) ? found : [];
  showRuns(runs, goTo);
  showStrips(stripsOf(source, options, runs));
  showOutlook(
    runs.length > 0 && options.schedule ? { source, options, hasFaults: diagnostics.length > 0 } : undefined,
    goTo,
  );
  if (!found) return 'The runs are shown once the settings are sound.';
  return found instanceof MacroError ? messageOf(found) : noteOn(runs, options);
}
