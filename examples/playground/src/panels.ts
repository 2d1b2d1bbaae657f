// The parts of the page that are drawn from an analysis.
import type { Explanation } from 'timemacro';
import { type Diagnostic, type Input, type InputKind, isSecret } from 'timemacro/editor';
import { button, byId, element, redraw, rowsOf, span } from './dom.js';
import type { Job } from './job.js';
import { DIALECTS, KINDS, SETTINGS } from './settings.js';

const SAMPLES: Record<InputKind, string> = {
  text: 'Any text',
  number: 'Such as 100',
  name: 'Such as orders',
  list: 'Such as a, b, c. For no items, write []',
  time: 'Such as 2024-01-31 09:00',
};

export function showKind({ kind, tokens, options: { dialect } }: Job, choose: (kind: string) => void): void {
  const database = dialect ? ` for ${DIALECTS[dialect] ?? dialect}` : kind === 'sql' ? ', with no database' : '';
  byId('kind').textContent = `Read as ${(kind && KINDS[kind]) ?? 'plain text'}${database}`;
  const asks = !kind && tokens.length > 0;
  const choices = Object.entries(KINDS).map(([name, label]) => button('small', () => choose(name), label));
  redraw(byId('kinds'), asks, () => (asks ? [span('note', 'What kind of text is this?'), ...choices] : []));
}

function paramRowOf({ name, required, takes }: Input, index: number): HTMLElement {
  // Only a text area keeps the line breaks of a pasted column.
  const field = takes.includes('list') && !isSecret(name) ? element('textarea', { rows: 1 }) : element('input');
  Object.assign(field, {
    id: `param-${index}`,
    placeholder: SAMPLES[takes[0] ?? 'text'],
    required,
    autocomplete: 'off',
  });
  field.dataset.param = name;
  const reveal = button(
    'small',
    () => {
      reveal.ariaPressed = String(reveal.ariaPressed !== 'true');
      maskSecret(field);
    },
    'Show',
  );
  Object.assign(reveal, { ariaLabel: `Show ${name}`, ariaPressed: 'false' });
  return element(
    'div',
    {},
    element('label', { className: 'name', htmlFor: field.id }, name),
    element('div', { className: 'entry' }, field, reveal),
    span('note', takes.join(', ') + (required ? '' : ', optional')),
    element('ul', { className: 'items', ariaLabel: `Items of ${name}` }),
  );
}

/** A value such as a URL becomes a secret when a password is typed into it. */
function maskSecret(field: HTMLInputElement | HTMLTextAreaElement): void {
  const reveal = field.nextElementSibling as HTMLElement;
  reveal.hidden = !isSecret(field.dataset.param ?? '', field.value);
  field.setAttribute('type', reveal.hidden || reveal.ariaPressed === 'true' ? 'text' : 'password');
}

function itemsOf(list: readonly unknown[]): Node[] {
  const rowOf = (item: unknown) =>
    element('li', { className: 'item' }, Array.isArray(item) ? `(${item.join(', ')})` : String(item));
  const noteOf = (text: string) => element('li', { className: 'note' }, text);
  return list.length > 0 ? rowsOf(list, rowOf, noteOf) : [noteOf('An empty list')];
}

export function showParams({ inputs, options }: Job, values: ReadonlyMap<string, string>): void {
  const form = byId('params');
  redraw(form, inputs, () =>
    inputs.length > 0 ? inputs.map(paramRowOf) : [span('note', 'Write ${name} in the template to get a field here.')],
  );
  const params = new Map(Object.entries(options.params ?? {}));
  for (const [index, { name }] of inputs.entries()) {
    const [field, value] = [byId<HTMLInputElement>(`param-${index}`), params.get(name)];
    field.value = values.get(name) ?? '';
    maskSecret(field);
    const items = Array.isArray(value) && !isSecret(name, value) ? itemsOf(value) : [];
    form.children[index]?.lastElementChild?.replaceChildren(...items);
  }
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
  // A fault that one field corrects is listed once, however many macros it affects.
  const keyOf = (fault: Diagnostic) => (fault.hintOptions.length > 0 && !fault.fix ? fault.reason + fault.hint : fault);
  const distinct = [...Map.groupBy(diagnostics, keyOf).values()].flatMap((same) => same.slice(0, 1));
  redraw(byId('faults'), [source, distinct, fields], () => [
    ...fields.map((label) => row(span('where', 'Settings'), `Correct ${label} above.`)),
    ...rowsOf(distinct, rowOf, (text) => element('li', { className: 'note' }, text)),
  ]);
}
