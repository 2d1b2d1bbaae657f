// From the config and the flags to each file's options.

import { checkAllOptions } from '../analysis/check.js';
import { CONFIG_NAME, readConfig, refuseNearerConfig } from '../project/config.js';
import { readObject } from '../project/files.js';
import { type Layer, optionsOf, tidied } from '../project/layer.js';
import { UsageError } from '../project/usage.js';
import { pinned, systemClock } from '../run/clock.js';
import type { Options, Time, WindowOptions } from '../run/types.js';
import { mergeWindows } from '../run/window-rules.js';
import type { Scheduler } from '../time/schedule/firings.js';
import { asBoolean } from '../values/index.js';
import type { Flags } from './flags.js';

export interface Project {
  /** The files that the options came from. */
  readonly dataFiles: readonly string[];
  /** For a file, or for text that has no path. Files under the same overrides get the same object. */
  optionsFor(path?: string): Options;
}

/** A flag's time. Thirteen digits are epoch milliseconds, since no date is written with that many. */
export function timeIn(text: string): Time {
  return /^\d{13}$/.test(text.trim()) ? Number(text) : text;
}

function pairsOf(flag: string, pairs: readonly string[] = []): [string, string][] {
  return pairs.map((pair) => {
    const equals = pair.indexOf('=');
    if (equals < 1) throw new UsageError(`Write --${flag} as NAME=VALUE.`);
    return [pair.slice(0, equals).trim(), pair.slice(equals + 1)];
  });
}

function windowIn({ since, until, lag, lookback, align }: Flags): WindowOptions | undefined {
  const orNull = (text: string | undefined) => (/^\s*(none|null)\s*$/i.test(text ?? '') ? null : text);
  const end = orNull(until);
  const window = mergeWindows({
    since: since && timeIn(since),
    until: end && timeIn(end),
    lag: orNull(lag),
    lookback: orNull(lookback),
    align: orNull(align),
  });
  return Object.keys(window).length > 0 ? window : undefined;
}

/** What the flags add to whichever cron expressions the job has. */
function cronRulesIn({ scheduler, 'on-workdays': days }: Flags): Layer['cronRules'] {
  if (scheduler === undefined && days === undefined) return undefined;
  const onWorkdays = days === undefined ? undefined : (asBoolean(days) ?? days.split(',').map(Number));
  return {
    ...(scheduler !== undefined && { scheduler: scheduler as Scheduler }),
    ...(onWorkdays !== undefined && { onWorkdays }),
  };
}

async function layersOf(flags: Flags): Promise<Layer[]> {
  const [given, defined] = [pairsOf('param', flags.param), pairsOf('define', flags.define)];
  const twice = given.find(([name]) => defined.some(([other]) => other === name));
  if (twice) throw new UsageError(`Both --param and --define give ${twice[0]}. Remove one.`);
  const { at } = flags;
  const fromFiles = await Promise.all((flags.params ?? []).map(async (path) => ({ params: await readObject(path) })));
  const own = tidied({
    clock: pinned(at === undefined ? at : /^\s*now\s*$/i.test(at) ? systemClock : timeIn(at)),
    timeZone: flags.zone,
    dataZone: flags['data-zone'],
    schedule: flags.schedule?.length === 1 ? flags.schedule[0] : flags.schedule,
    cronRules: cronRulesIn(flags),
    window: windowIn(flags),
    order: flags.order,
    calendar: flags.calendar === undefined ? undefined : await readObject(flags.calendar),
    // With no parameters at all, `check` does not look for unknown names.
    params: flags.param && Object.fromEntries(given),
    assignments: flags.define && defined,
    dialect: flags.dialect,
    guard: flags.guard,
    flavor: flags.flavor,
    delimiters: flags.delimiters?.flatMap((list) => list.match(/[^\s,]+/g) ?? []),
    onUnknown: flags['keep-unknown'] && 'keep',
  });
  return [...fromFiles, own];
}

export async function openProject(flags: Flags): Promise<Project> {
  const { base, overrides } = await readConfig(flags.config);
  const fromFlags = await layersOf(flags);
  const known = new Map<string, Options>();
  function optionsFor(path?: string): Options {
    if (path !== undefined && flags.config === undefined) refuseNearerConfig(path);
    const holds = overrides.map(({ holdsFor }) => path !== undefined && holdsFor(path));
    let options = known.get(String(holds));
    if (!options) {
      options = optionsOf([
        base,
        ...overrides.filter((_, index) => holds[index]).map(({ layer }) => layer),
        ...fromFlags,
      ]);
      checkAllOptions(options);
      known.set(String(holds), options);
    }
    return options;
  }
  return { dataFiles: [CONFIG_NAME, flags.config ?? [], flags.calendar ?? [], flags.params ?? []].flat(), optionsFor };
}
