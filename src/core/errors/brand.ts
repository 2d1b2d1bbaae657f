/** Makes `instanceof` hold between the ESM and CommonJS builds, each of which has its own copy of a class. */
export function brand(type: { readonly prototype: object }, name: string): void {
  const mark = Symbol.for(`timemacro.${name}`);
  Object.defineProperty(type.prototype, mark, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: typeof type, value: unknown) {
      if (typeof value !== 'object' || value === null) return false;
      return this === type ? mark in value : Object.prototype.isPrototypeOf.call(this.prototype, value);
    },
  });
}
