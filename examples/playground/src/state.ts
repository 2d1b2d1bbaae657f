// All that the page shows follows from one state, which a link can hold.
import { KINDS, SETTINGS, type Settings } from './settings.js';

export interface State {
  readonly source: string;
  readonly settings: Settings;
  /** The parameters, as typed. */
  readonly values: ReadonlyMap<string, string>;
}

const PARAM = 'param.';

export function fragmentOf({ source, settings, values }: State, withValues: boolean): string {
  const pairs = [
    ...SETTINGS.map(([name]) => [name, settings[name] ?? '']),
    ...(withValues ? [...values].map(([name, value]) => [PARAM + name, value]) : []),
  ];
  return `#${new URLSearchParams([...pairs.filter(([, value]) => value !== ''), ['source', source]])}`;
}

/** A link of format 1 has one `target`, which is a kind of text or a dialect. */
function migrate(pairs: URLSearchParams): void {
  const target = pairs.get('target');
  if (!target) return;
  const isKind = Object.hasOwn(KINDS, target);
  pairs.set('kind', isKind ? target : 'sql');
  if (!isKind) pairs.set('dialect', target);
}

export function stateOf(fragment: string): State | undefined {
  const pairs = new URLSearchParams(fragment.slice(1));
  const source = pairs.get('source');
  if (source === null) return undefined;
  migrate(pairs);
  const values = [...pairs].filter(([key]) => key.startsWith(PARAM));
  return {
    source,
    settings: Object.fromEntries(SETTINGS.map(([name]) => [name, pairs.get(name) ?? ''])),
    values: new Map(values.map(([key, value]) => [key.slice(PARAM.length), value])),
  };
}

/** The values go in the tab's history, which lasts through a reload and Back, and stay out of the address. */
export function save(state: State, how: 'replaceState' | 'pushState' = 'replaceState'): void {
  history[how](fragmentOf(state, true), '', fragmentOf(state, false));
}

export const restore = () => stateOf(typeof history.state === 'string' ? history.state : location.hash);

const DRAFT = 'timemacro.draft';

/** The history is saved only after a pause in typing, and cannot be changed once a reload has begun. */
export const saveForReload = (state: State) => sessionStorage.setItem(DRAFT, fragmentOf(state, true));

export function restoreAfterReload(): State | undefined {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload' ? stateOf(sessionStorage.getItem(DRAFT) ?? '') : undefined;
}
