// Converts the flags to layers of options, which override the config.

import { dirname } from 'node:path';
import { definedEntries } from '../core/options/check.js';
import { pinClock, systemClock } from '../core/options/clock.js';
import type { WindowOptions } from '../core/options/types.js';
import { groupBy } from '../core/util/lists.js';
import { asBoolean, numberAsWritten } from '../core/values/index.js';
import { parseCalendar } from '../project/config.js';
import { readText, UsageError } from '../project/files.js';
import { parseObject } from '../project/json.js';
import { type Layer, normalizeLayer } from '../project/layer.js';
import { Workspace } from '../project/workspace.js';
import { readStdin, STDIN } from './command.js';
import { type Flags, splitList } from './flags.js';

function parsePairs(flag: string, pairs: readonly string[] = []): [string, string][] {
  return pairs.map((pair) => {
    const equals = pair.indexOf('=');
    if (equals < 1) throw new UsageError(`Write --${flag} as NAME=VALUE.`);
    return [pair.slice(0, equals).trim(), pair.slice(equals + 1)];
  });
}

function windowIn({ since, until, lag, lookback, align }: Flags): WindowOptions | undefined {
  const orNull = (text: string | undefined) => (/^\s*(none|null)\s*$/i.test(text ?? '') ? null : text);
  const shifts = { lag: orNull(lag), lookback: orNull(lookback), align: orNull(align) };
  const entries = definedEntries({ since, until: orNull(until), ...shifts });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Returns the settings that --scheduler and --on-workdays add to the job's cron schedule. */
function cronRulesIn({ scheduler, 'on-workdays': days }: Flags): Layer['cronRules'] {
  if (scheduler === undefined && days === undefined) return undefined;
  const onWorkdays = days === undefined ? undefined : (asBoolean(days) ?? days.split(',').map(Number));
  return Object.fromEntries(definedEntries({ scheduler, onWorkdays }));
}

async function readNamedText(path: string): Promise<[name: string, text: string]> {
  return path === '-' ? [STDIN, await readStdin()] : [path, readText(path)];
}

async function readFlagLayers(flags: Flags): Promise<Layer[]> {
  const given = groupBy(parsePairs('param', flags.param), ([name]) => name);
  const defined = parsePairs('define', flags.define);
  for (const [index, [name]] of defined.entries()) {
    if (given.has(name)) throw new UsageError(`Both --param and --define give ${name}. Remove one.`);
    if (defined.findIndex(([other]) => other === name) < index)
      throw new UsageError(`Two --define flags give ${name}. Remove one.`);
  }
  const { at } = flags;
  const readParams = async (path: string) => ({ params: parseObject(...(await readNamedText(path)), numberAsWritten) });
  const fromFiles = await Promise.all((flags.params ?? []).map(readParams));
  const own = normalizeLayer({
    clock: pinClock(/^\s*now\s*$/i.test(at ?? '') ? systemClock : at),
    timeZone: flags.zone,
    dataZone: flags['data-zone'],
    schedule: flags.schedule?.length === 1 ? flags.schedule[0] : flags.schedule,
    cronRules: cronRulesIn(flags),
    window: windowIn(flags),
    order: flags.order,
    calendar: flags.calendar === undefined ? undefined : parseCalendar(...(await readNamedText(flags.calendar))),
    // Without --param, leave `params` undefined, so that `check` does not look for unknown names.
    params:
      flags.param &&
      Object.fromEntries([...given].map(([name, pairs]) => [name, pairs.map(([, value]) => value).join()])),
    repeated: [...given].flatMap(([name, pairs]) => (pairs.length > 1 ? name : [])),
    assignments: flags.define && defined,
    dialect: flags.dialect,
    guard: flags.guard,
    flavor: flags.flavor,
    delimiters: flags.delimiters?.flatMap(splitList),
    onUnknown: flags['keep-unknown'] && 'keep',
  });
  return [...fromFiles, own];
}

export async function openWorkspace(flags: Flags): Promise<Workspace> {
  const { config, profile, 'stdin-filename': file = '.' } = flags;
  const layers = await readFlagLayers(flags);
  return Workspace.open({ cwd: process.cwd(), searchFrom: dirname(file), config, profile, env: process.env, layers });
}
