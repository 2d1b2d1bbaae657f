// The runs, the strip under them and the findings for the year ahead.
import { button, byId, centre, element, redraw, rowsOf, span } from './dom.js';
import type { Finding } from './outlook.js';
import type { Run } from './runs.js';
import type { Piece, Strip } from './strip.js';

type GoTo = (at: string) => void;

export function showRuns(runs: readonly Run[], goTo: GoTo): void {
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

const MARKS: Record<Piece['kind'], string> = {
  once: '',
  gap: 'Gap: ',
  overlap: 'Overlap: ',
  off: 'Off: ',
  skipped: 'Not read: ',
};

export function showStrips(strips: readonly Strip[]): void {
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

const MOST_FINDINGS = 5;

export function showOutlook(findings: readonly Finding[], goTo: GoTo): void {
  const rowOf = ({ sentence, at }: Finding) =>
    element('li', {}, at ? button('link', () => goTo(at), `${sentence} Show the first →`) : span('note', sentence));
  redraw(byId('outlook'), findings, () => rowsOf(findings, rowOf, (sentence) => rowOf({ sentence }), MOST_FINDINGS));
}
