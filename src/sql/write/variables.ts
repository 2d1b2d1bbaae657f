// The variables that a Hive or Spark script sets itself, which the engine fills in later.

import { bareName, isGiven } from '../../core/evaluate/names.js';
import type { EvaluatedMacro } from '../../core/template/evaluated-macro.js';
import { firstIndex } from '../../core/util/lists.js';
import { refuse } from '../refusals.js';
import type { RawCommand } from '../scan/clauses.js';
import type { Place, Script } from '../scan/script.js';

interface Reads {
  /** Maps the index of each macro to the earlier `set` statement that defines its variable. */
  readonly definers: Map<number, RawCommand>;
  readonly readers: Map<RawCommand, number[]>;
}

export class Variables {
  private readonly settings: readonly RawCommand[];
  /** The names in `${…}` that remain in the literal text, because that delimiter is turned off. */
  private readonly mentioned = new Set<string>();
  private readonly reads = new WeakMap<readonly EvaluatedMacro[], Reads>();

  constructor(private readonly script: Script) {
    const { statements, comments, outline } = script;
    this.settings = statements.flatMap(({ command }) => (command?.key === undefined ? [] : command));
    const code = [{ end: 0 }, ...comments]
      .map(({ end }, index) => outline.slice(end, comments[index]?.start))
      .join(' ');
    for (const [, name = ''] of code.matchAll(/\$\{([\w.:-]+)\}/g)) this.mentioned.add(bareName(name));
  }

  /** Returns true if the macro reads a variable of the script, and so is left for the engine to fill in. */
  isForeign(index: number, macros: readonly EvaluatedMacro[]): boolean {
    return this.readsOf(macros).definers.has(index);
  }

  /** Refuses a parameter with the same name as a variable, which would be silently ignored. Allows `set dt=${dt}`. */
  checkNotGiven(index: number, macros: readonly EvaluatedMacro[]): void {
    const { linked, scope } = macros[index] as EvaluatedMacro;
    const definer = this.readsOf(macros).definers.get(index);
    if (definer && isGiven(linked.node.variable as string, scope) && !this.forwardsParameter(definer, macros))
      throw refuse('setTwice');
  }

  /** Returns the indexes of the macros that read a setting, or undefined if literal text reads the setting too. */
  readersOf(command: RawCommand, macros: readonly EvaluatedMacro[]): readonly number[] | undefined {
    if (this.mentioned.has(bareName(command.key ?? ''))) return undefined;
    return this.readsOf(macros).readers.get(command) ?? [];
  }

  /** Returns true if the setting's whole value is the parameter of the same name, as in `set dt=${dt}`. */
  private forwardsParameter({ key = '', start, end }: RawCommand, macros: readonly EvaluatedMacro[]): boolean {
    const { outline, places } = this.script;
    const isOneMacro = end - start <= 3 && /^(['"]?)\0\1$/.test(outline.slice(start, end));
    const macro = isOneMacro ? macros[firstIndex(places, ({ offset }) => offset >= start)] : undefined;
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
      // In Hive, `set dt=…` defines `${hiveconf:dt}` but not `${dt}`. So after `set dt=${dt}`, a later `${dt}` is
      // filled in from the parameter, and is not left for Hive.
      const isLeftByHive = dialect.variables === 'byPrefix' && definer?.key === name && bareName(name) === name;
      if (!definer || (isLeftByHive && this.forwardsParameter(definer, macros))) continue;
      reads.definers.set(index, definer);
      reads.readers.get(definer)?.push(index);
    }
    this.reads.set(macros, reads);
    return reads;
  }
}
