import { checkLength, checkLimit, clip, Fault } from '../errors/index.js';

const MOST_NAMES_COMPARED = 100_000;

/** What one render has used so far, against its limits. The templates among its parameters share it. */
export class Usage {
  /** The items of all its loops. */
  items = 0;
  private charactersMade = 0;
  private namesCompared = 0;
  /** The templates among the parameters that are being worked out, with their names. */
  private readonly chain = new Map<object, string>();

  /** Counts text that a built-in has made, so that many large results cannot fill the heap between them. */
  spend(characters: number): void {
    checkLength(characters);
    this.charactersMade += characters;
    checkLimit('made', this.charactersMade);
  }

  countItems(count: number): void {
    this.items += count;
    checkLimit('items', this.items);
  }

  /** The keys to suggest from. Once many have been compared there are none, so that many faults are not quadratic. */
  candidates(table: object | undefined): string[] {
    const keys = table === undefined || this.namesCompared > MOST_NAMES_COMPARED ? [] : Object.keys(table);
    this.namesCompared += keys.length;
    return keys;
  }

  isWorkingOut(name: string): boolean {
    return this.chain.size > 0 && [...this.chain.values()].includes(name);
  }

  /** Whether it is this parameter's own template that is being worked out. */
  isDefining(name: string): boolean {
    return [...this.chain.values()].at(-1) === name;
  }

  /** Runs `body` for a template among the parameters, unless that template is being worked out already. */
  inChain<Outcome>(template: object, name: string, body: () => Outcome): Outcome {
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
