// CodeMirror, told about templates by timemacro/editor.
import {
  acceptCompletion,
  autocompletion,
  type Completion as Choice,
  type CompletionContext,
  insertCompletionText,
  pickedCompletion,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension, StateEffect, StateField, type TransactionSpec } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import type { Options } from 'timemacro';
import type { Analysis, Completion, Diagnostic } from 'timemacro/editor';
import { inBackground } from './background.js';
import { element, span } from './dom.js';

const setMarks = StateEffect.define<DecorationSet>();

/** Marks move with the text until the next analysis, so that typing never waits for one. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? set.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const valueOnHover = hoverTooltip(({ state }, position) => {
  let found: { pos: number; end: number; macro: { value?: string; meaning: string } } | undefined;
  state.field(marks).between(position, position, (pos, end, { spec }) => {
    if (spec.macro) found = { pos, end, macro: spec.macro };
  });
  if (!found) return null;
  const { pos, end, macro } = found;
  const value = macro.value === undefined ? span('note', 'No value in this run') : span('value', macro.value);
  const dom = element('div', { className: 'hover' }, value, span('meaning', macro.meaning));
  return { pos, end, above: true, create: () => ({ dom }) };
});

/** Each replaces its own span, which may reach past the cursor. */
function choiceOf({ label, help, text, span: { end } }: Completion, cursor: number): Choice {
  return {
    label,
    detail: help,
    type: text.endsWith('(') ? 'function' : 'text',
    apply: (view, choice, from, to) =>
      view.dispatch({
        ...insertCompletionText(view.state, text, from, to + end - cursor),
        annotations: pickedCompletion.of(choice),
      }),
  };
}

function completions(options: () => Options | undefined): Extension {
  const complete = inBackground('complete');
  async function source({ state, pos }: CompletionContext) {
    const found = (await complete(state.doc.toString(), pos, options())) ?? [];
    return found[0]
      ? { from: found[0].span.start, options: found.map((each) => choiceOf(each, pos)), filter: false }
      : null;
  }
  return autocompletion({ override: [source], icons: false, activateOnCompletion: ({ type }) => type === 'function' });
}

const pane = (label: string): Extension => [
  lineNumbers(),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
];

export class TemplateEditor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, options: () => Options | undefined, onChange: () => void) {
    this.view = new EditorView({ parent });
    this.extensions = [
      pane('Template'),
      placeholder('Type a template, such as /orders/$<yyyymmdd-1>'),
      history(),
      // Tab leaves the editor unless a completion is open.
      keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      [marks, valueOnHover, completions(options)],
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  focus(): void {
    this.view.focus();
  }

  /** Starts afresh, with nothing to undo. */
  reset(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** What can be done about the faults of `source`. Their places hold for that text, and no later one. */
  actionsOn(source: string) {
    const { view } = this;
    const { doc } = view.state;
    const act = (change: TransactionSpec) => {
      if (this.text === source) view.dispatch(change);
      view.focus();
    };
    return {
      lineOf: (offset: number) => doc.lineAt(offset).number,
      goTo: ({ span }: Diagnostic) =>
        span && act({ selection: { anchor: span.start, head: span.end }, scrollIntoView: true }),
      fix: ({ fix }: Diagnostic) =>
        fix &&
        act({
          changes: { from: fix.span.start, to: fix.span.end, insert: fix.text },
          selection: { anchor: fix.span.start + fix.text.length },
        }),
    };
  }

  show({ tokens, macros, others, diagnostics }: Analysis): void {
    const { view } = this;
    const { fix: mend } = this.actionsOn(this.text);
    const ranges = [
      ...[...macros, ...others].map((macro) =>
        Decoration.mark({ class: 'macro', macro }).range(macro.span.start, macro.span.end),
      ),
      ...tokens.map(({ kind, span }) => Decoration.mark({ class: `token-${kind}` }).range(span.start, span.end)),
    ];
    const faults = diagnostics.flatMap((diagnostic) => {
      const { span, reason, hint, fix } = diagnostic;
      const actions = fix ? [{ name: `Write ${fix.text}`, apply: () => mend(diagnostic) }] : [];
      return span
        ? { from: span.start, to: span.end, severity: 'error' as const, message: `${reason} ${hint}`, actions }
        : [];
    });
    view.dispatch(setDiagnostics(view.state, faults), { effects: setMarks.of(Decoration.set(ranges, true)) });
  }
}

export class ResultViewer {
  private readonly view: EditorView;

  constructor(private readonly parent: HTMLElement) {
    this.view = new EditorView({ parent, extensions: [pane('Result'), EditorState.readOnly.of(true)] });
  }

  /** Only what differs is replaced, so that the view keeps its place. */
  show(result: string | undefined): void {
    const [old, text] = [this.view.state.doc.toString(), result ?? ''];
    let [from, kept] = [0, 0];
    const shorter = Math.min(old.length, text.length);
    while (from < shorter && old[from] === text[from]) from++;
    while (kept < shorter - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.view.dispatch({ changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) } });
    this.parent.hidden = result === undefined;
  }
}
