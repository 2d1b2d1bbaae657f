// The parts of the page that are drawn from an analysis.
import type { Explanation } from 'timemacro';
import type { Diagnostic, Input, InputKind } from 'timemacro/editor';
import { button, byId, element, redraw, span } from './dom.js';
import type { Job } from './job.js';
import { DIALECTS, KINDS, SETTINGS } from './settings.js';

/** More than this would slow typing, and nobody would read them. */
const MOST_ROWS = 50;

const SAMPLES: Record<InputKind, string> = {
  text: 'Any text',
  number: 'Such as 100',
  name: 'Such as orders',
  list: 'Such as a, b, c',
  time: 'Such as 2024-01-31 09:00',
};

function rowsOf<Item>(items: readonly Item[], rowOf: (item: Item) => Node, moreOf: (text: string) => Node): Node[] {
  const more = items.length - MOST_ROWS;
  return [...items.slice(0, MOST_ROWS).map(rowOf), ...(more > 0 ? [moreOf(`and ${more} more`)] : [])];
}

export function showKind({ kind, options: { dialect } }: Job): void {
  const database = dialect ? ` for ${DIALECTS[dialect] ?? dialect}` : kind === 'sql' ? ', with no database' : '';
  byId('kind').textContent = `Read as ${(kind && KINDS[kind]) ?? 'plain text'}${database}`;
}

export function showParams(inputs: readonly Input[], values: ReadonlyMap<string, string>): void {
  const form = byId('params');
  const fieldOf = ({ name, required, takes }: Input) => {
    const field = element('input', { placeholder: SAMPLES[takes[0] ?? 'text'], required });
    field.dataset.param = name;
    return element(
      'label',
      {},
      span('name', name),
      field,
      span('note', takes.join(', ') + (required ? '' : ', optional')),
    );
  };
  redraw(form, inputs, () =>
    inputs.length > 0 ? inputs.map(fieldOf) : [span('note', 'Write ${name} in the template to get a field here.')],
  );
  for (const field of form.querySelectorAll('input')) field.value = values.get(field.dataset.param ?? '') ?? '';
}

export function showMacros(macros: readonly Explanation[]): void {
  const distinct = [...new Map(macros.map((macro) => [macro.text + macro.value, macro])).values()];
  const row = (text: string, ...more: Node[]) =>
    element('div', {}, element('dt', {}, text), element('dd', {}, ...more));
  const list = byId('macros');
  list.replaceChildren(
    ...rowsOf(distinct, ({ text, value, meaning }) => row(text, span('value', value), span('meaning', meaning)), row),
  );
  // It may scroll.
  list.tabIndex = distinct.length > 0 ? 0 : -1;
}

interface FaultActions {
  lineOf(offset: number): number;
  goTo(fault: Diagnostic): void;
  fix(fault: Diagnostic): void;
}

export function showFaults({ source, diagnostics, fieldFaults }: Job, actions: FaultActions): void {
  const row = (where: Node, ...text: (Node | string)[]) => element('li', {}, where, element('p', {}, ...text));
  const rowOf = (fault: Diagnostic) => {
    const { span: place, reason, hint, fix } = fault;
    const where = place
      ? button('where', () => actions.goTo(fault), `Line ${actions.lineOf(place.start)}`)
      : span('where', 'Settings');
    return row(
      where,
      reason,
      span('meaning', hint),
      ...(fix ? [button('fix', () => actions.fix(fault), `Write ${fix.text}`)] : []),
    );
  };
  const fields = SETTINGS.flatMap(([name, { label }]) => (fieldFaults.has(name) ? label : []));
  redraw(byId('faults'), [source, diagnostics, fields], () => [
    ...fields.map((label) => row(span('where', 'Settings'), `Correct ${label} above.`)),
    ...rowsOf(diagnostics, rowOf, (text) => element('li', { className: 'note' }, text)),
  ]);
}
