// Recognises secrets by their names, for parameters whose definition does not set `secret`.
import { hasMembers } from './members.js';

/** The text that is shown in place of a secret, or of a value derived from a secret. */
export const MASK = '•••';

const SECRET_WORDS = /(passwords?|passwd)\b|\b(pwd|secrets?|token|credentials?)\b|\b(api|access|private) ?key$/;

export function isSecretName(name: string): boolean {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return SECRET_WORDS.test(words.join(' ').toLowerCase());
}

/** Returns true if a member at any depth has the name of a secret, as in `{ db: { password } }`. */
export function holdsSecret(value: unknown, seen?: Set<unknown>): boolean {
  if ((!Array.isArray(value) && !hasMembers(value)) || seen?.has(value)) return false;
  const passed = (seen ?? new Set()).add(value);
  return Object.entries(value).some(([key, member]) => isSecretName(key) || holdsSecret(member, passed));
}
