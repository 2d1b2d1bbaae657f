// Finds the text that a value must not contain inside a dollar-quoted body or a `/*!` comment.
import type { Ban } from '../../core/template/neighbours.js';
import type { Quoting } from '../dialects/quotings.js';
import type { Refusal } from '../refusals.js';
import type { Body, Place } from '../scan/script.js';

const IN_BODY: Ban<Refusal> = { pattern: /[$'"`\\]/, refusal: 'inDollarBody' };
const IN_RUNNABLE_COMMENT: Ban<Refusal> = { pattern: /\*\/|\/\*|^[*/]|[*/]$|^$/, refusal: 'inRunnableComment' };
const STARTS_TAG: Ban<Refusal> = { pattern: /\$[\w\x80-\uffff]*$/, refusal: 'endsBody' };

/** Returns true if the body is SQL or PL/pgSQL, and so has the same quoting rules as the text around it. */
function isRoutine({ statement: { verb, language }, previous }: Body): boolean {
  if (language === undefined) return verb === 'do';
  return (language === 'sql' || language === 'plpgsql') && (verb === 'do' || previous === 'as');
}

/** Returns true if the string is probably dynamic SQL, which would need a second level of escaping. */
const isDynamicSql = ({ token, role }: Place) => role.previous === 'execute' || token.holdsQuote;

function bansInBodies(place: Place, quoting: Quoting, outline: string): Ban<Refusal>[] {
  const { bodies, offset } = place;
  if (quoting.isName || !bodies.every(isRoutine) || isDynamicSql(place)) return [IN_BODY];
  const tags = new RegExp(bodies.map(({ tag }) => tag.replaceAll('$', '\\$')).join('|'));
  const goesOn = /[\w\0\x80-\uffff]/.test(outline.charAt(offset + 1));
  return [{ pattern: tags, refusal: 'endsBody' }, ...(goesOn ? [STARTS_TAG] : [])];
}

/** Returns the bans on text that is written in these quotes at this place. */
export function bansAt(place: Place, quoting: Quoting, outline: string): readonly Ban<Refusal>[] {
  if (place.token.within === 'runnableComment') return [...place.bans, IN_RUNNABLE_COMMENT];
  return place.bodies.length === 0 ? place.bans : [...place.bans, ...bansInBodies(place, quoting, outline)];
}
