// The variables that a Hive or Spark script sets itself, which the engine fills in later.

import { bareName, isGiven } from '../../core/evaluate/names.js';
import type { EvaluatedMacro } from '../../core/template/evaluated-macro.js';
import { refuse } from '../refusals.js';
import type { RawCommand } from '../scan/clauses.js';
import type { Place, Script } from '../scan/script.js';

interface Reads {
  /** The `set` that answers each macro, by the macro's index. */
  readonly definers: Map<number, RawCommand>;
  readonly readers: Map<RawCommand, number[]>;
}

export class Variables {
  private readonly settings: readonly RawCommand[];
  /** The index of the hole at each offset. */
  private readonly indexes: ReadonlyMap<number, number>;
  /** The names that stand in `${…}` in the template's own text, where that delimiter is off. */
  private readonly mentioned = new Set<string>();
  private readonly reads = new WeakMap<readonly EvaluatedMacro[], Reads>();

  constructor(private readonly script: Script) {
    const { statements, places, comments, outline } = script;
    this.settings = statements.flatMap(({ command }) => (command?.key === undefined ? [] : command));
    this.indexes = new Map(places.map(({ offset }, index) => [offset, index]));
    const code = [{ end: 0 }, ...comments]
      .map(({ end }, index) => outline.slice(end, comments[index]?.start))
      .join(' ');
    for (const [, name = ''] of code.matchAll(/\$\{([\w.:-]+)\}/g)) this.mentioned.add(bareName(name));
  }

  /** Whether the macro stays as written, for the engine. */
  isForeign(index: number, macros: readonly EvaluatedMacro[]): boolean {
    return this.readsOf(macros).definers.has(index);
  }

  /** A parameter of a variable's name would be silently ignored, unless it is what the variable is set to. */
  checkNotGiven(index: number, macros: readonly EvaluatedMacro[]): void {
    const macro = macros[index] as EvaluatedMacro;
    const name = macro.linked.node.variable as string;
    if (isGiven(name, macro.scope) && !this.passesOn(this.readsOf(macros).definers.get(index) as RawCommand, macros))
      throw refuse('setTwice');
  }

  /** The macros that read a setting back, by index, or undefined where they cannot be told. */
  readersOf(command: RawCommand, macros: readonly EvaluatedMacro[]): readonly number[] | undefined {
    return this.mentioned.has(bareName(command.key ?? ''))
      ? undefined
      : (this.readsOf(macros).readers.get(command) ?? []);
  }

  /** Whether the setting's whole value is the parameter of its own name, as in `set dt=${dt}`. */
  private passesOn({ key = '', start, end }: RawCommand, macros: readonly EvaluatedMacro[]): boolean {
    const isOneMacro = end - start <= 3 && /^(['"]?)\0\1$/.test(this.script.outline.slice(start, end));
    const macro = isOneMacro ? macros[this.indexes.get((start + end - 1) / 2) as number] : undefined;
    const body = macro?.linked.node.body;
    const first = body?.kind === 'fallback' ? body.choices[0] : body;
    return (first?.kind === 'parameter' || first?.kind === 'time') && bareName(first.name ?? '') === bareName(key);
  }

  private readsOf(macros: readonly EvaluatedMacro[]): Reads {
    const known = this.reads.get(macros);
    if (known) return known;
    const { places, dialect } = this.script;
    const reads: Reads = { definers: new Map(), readers: new Map(this.settings.map((command) => [command, []])) };
    const defined = new Map<string, RawCommand>();
    let passed = 0;
    for (const [index, macro] of macros.entries()) {
      const { offset } = places[index] as Place;
      for (let command = this.settings[passed]; command && command.end <= offset; command = this.settings[++passed]) {
        defined.set(bareName(command.key as string), command);
      }
      const name = (macro.linked.node.text?.startsWith('${') && macro.linked.node.variable) || '';
      const definer = defined.get(bareName(name));
      // Hive would leave `${dt}` as it is after a plain `set dt=${dt}`, so the parameter fills it.
      const isUnanswered = dialect.variables === 'byPrefix' && definer?.key === name && bareName(name) === name;
      if (!definer || (isUnanswered && this.passesOn(definer, macros))) continue;
      reads.definers.set(index, definer);
      reads.readers.get(definer)?.push(index);
    }
    this.reads.set(macros, reads);
    return reads;
  }
}
