import type { Tasks } from './worker.js';

/** Returns a function that runs a task in its own worker. A new call stops an unfinished call, which gives undefined. */
export function inBackground<Name extends keyof Tasks>(name: Name) {
  let worker: Worker | undefined;
  let abandon: (() => void) | undefined;
  return (...args: Parameters<Tasks[Name]>) =>
    new Promise<ReturnType<Tasks[Name]> | undefined>((resolve) => {
      abandon?.();
      abandon = () => {
        worker?.terminate();
        worker = undefined;
        resolve(undefined);
      };
      worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => {
        abandon = undefined;
        resolve(data);
      };
      worker.postMessage([name, args]);
    });
}
