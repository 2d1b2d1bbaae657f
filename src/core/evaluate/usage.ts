import { checkLength, checkLimit, clip, Fault } from '../errors/index.js';

const MOST_NAMES_COMPARED = 100_000;

/** Counts what one render has used against its limits. Parameters that are templates share these counts. */
export class Usage {
  /** The number of items in all loops so far. */
  items = 0;
  private charactersMade = 0;
  private namesCompared = 0;
  /** The template parameters that are being evaluated, outermost first, with their names. */
  private readonly chain = new Map<object, string>();

  /** Counts text that a built-in has produced, so that many large results cannot together fill the heap. */
  countCharacters(characters: number): void {
    checkLength(characters);
    this.charactersMade += characters;
    checkLimit('made', this.charactersMade);
  }

  countItems(count: number): void {
    this.items += count;
    checkLimit('items', this.items);
  }

  /**
   * Returns the keys that a hint may suggest. Once a render has listed more than `MOST_NAMES_COMPARED` keys, returns an
   * empty list, so that a template with many errors does not take quadratic time.
   */
  keysToSuggest(table: object | undefined): string[] {
    const keys = table === undefined || this.namesCompared > MOST_NAMES_COMPARED ? [] : Object.keys(table);
    this.namesCompared += keys.length;
    return keys;
  }

  isEvaluating(name: string): boolean {
    return this.chain.size > 0 && [...this.chain.values()].includes(name);
  }

  /** Returns true if the innermost template that is being evaluated is the value of the parameter `name`. */
  isDefining(name: string): boolean {
    return [...this.chain.values()].at(-1) === name;
  }

  /** Runs `body`, which evaluates a template parameter. Throws if the template depends on itself. */
  withCycleCheck<Outcome>(template: object, name: string, body: () => Outcome): Outcome {
    const { chain } = this;
    if (chain.has(template)) {
      const names = [...chain.values(), name].slice([...chain.keys()].indexOf(template)).map(clip);
      const hint = 'Give one of them a value that does not depend on the others.';
      throw new Fault('cycle', `Parameters refer to each other: ${names.join(' -> ')}.`, hint);
    }
    checkLimit('nesting', chain.size + 1);
    chain.set(template, name);
    const outcome = body();
    chain.delete(template);
    return outcome;
  }
}
