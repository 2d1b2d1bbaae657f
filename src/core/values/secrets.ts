// Which values are secrets, where no definition says.
import { hasMembers } from './members.js';

/** What is shown in place of a secret, and of whatever is made from one. */
export const MASK = '•••';

const SECRET_WORDS = /(passwords?|passwd)\b|\b(pwd|secrets?|token|credentials?)\b|\b(api|access|private) ?key$/;

export function isSecretName(name: string): boolean {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return SECRET_WORDS.test(words.join(' ').toLowerCase());
}

/** Whether a member has such a name, at any depth, as in `{ db: { password } }`. */
export function holdsSecret(value: unknown, seen?: Set<unknown>): boolean {
  if ((!Array.isArray(value) && !hasMembers(value)) || seen?.has(value)) return false;
  const passed = (seen ?? new Set()).add(value);
  return Object.entries(value).some(([key, member]) => isSecretName(key) || holdsSecret(member, passed));
}
