import { execFileSync } from 'node:child_process';

const ROUNDS = 9;
const ROUND_MS = 120;

function timeCalls(entrant, calls) {
  const start = performance.now();
  for (let call = 0; call < calls; call++) {
    const result = entrant.run(entrant.next++);
    // Keeps the result alive, and reads it so that a string built in pieces is paid for whole.
    entrant.sink ^= typeof result === 'string' ? result.charCodeAt(result.length - 1) : result.id;
  }
  return performance.now() - start;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

function msOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export const medianMs = (runs, work) => median(Array.from({ length: runs }, () => msOf(work)));

/** The median microseconds a call of each function. They take turns, so that the machine's drift hits all alike. */
export function race(runs) {
  const entrants = Object.entries(runs).map(([name, run]) => ({
    name,
    run,
    next: 0,
    sink: 0,
    calls: 1,
    samples: [],
  }));
  for (const entrant of entrants) {
    // Twice, since the first calls are slow.
    for (const _ of [1, 2]) while (timeCalls(entrant, entrant.calls) < ROUND_MS / 1.5) entrant.calls *= 2;
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const entrant of entrants) entrant.samples.push((timeCalls(entrant, entrant.calls) * 1_000) / entrant.calls);
  }
  return Object.fromEntries(entrants.map(({ name, samples }) => [name, median(samples)]));
}

/** What a module's function gives in a fresh process, so that no row depends on what V8 learnt from those before it. */
export function inOwnProcess(url, name, argument) {
  const probe = `console.log(JSON.stringify((await import('${url}')).${name}(${JSON.stringify(argument)})));`;
  return JSON.parse(execFileSync(process.execPath, [...process.execArgv, '--input-type=module', '-e', probe]));
}
