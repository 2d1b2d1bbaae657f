import { UNKNOWN } from '../errors/index.js';
import { NO_OPTIONS } from '../options/check.js';
import { SAMPLE } from '../values/index.js';
import type { Result } from './result.js';
import { Scope } from './scope.js';

/** A scope with one more name, of a loop or an include. It wins over parameters, and their templates never see it. */
export class LocalScope extends Scope {
  constructor(
    private readonly parent: Scope,
    private readonly name: string,
    private readonly result: Result,
  ) {
    super(NO_OPTIONS, NO_OPTIONS, parent.mode, undefined, parent);
    this.template = parent.template;
  }

  override get base(): Scope {
    return this.parent.base;
  }

  override knowing(mode: 'anyRun' | 'blind'): Scope {
    const parent = this.parent.knowing(mode);
    return parent === this.parent ? this : new LocalScope(parent, this.name, this.result);
  }

  override isLocal(name: string): boolean {
    return this.owns(name) || this.parent.isLocal(name);
  }

  override has(name: string): boolean {
    return name === this.name || this.parent.has(name);
  }

  override parameterNames(): string[] {
    return [this.name, ...this.parent.parameterNames()];
  }

  override marked(name: string, result: Result): Result {
    return this.parent.marked(name, result);
  }

  override resultOf(value: unknown, name: string): Result {
    return this.parent.resultOf(value, name);
  }

  override find(name: string): Result | undefined {
    if (!this.owns(name)) return this.parent.find(name);
    if (this.result.value === UNKNOWN || (this.mode === 'blind' && !(this.result.origin & SAMPLE))) throw UNKNOWN;
    const result = name === this.name ? this.result : this.byPath(name);
    return result && this.hidesSecrets ? this.marked(name, result) : result;
  }

  private owns(name: string): boolean {
    return name.startsWith(this.name) && (name.length === this.name.length || name[this.name.length] === '.');
  }
}
