// The library's work runs here, off the page's thread, so that typing never waits for it.
import { complete } from 'timemacro/editor';
import { jobOf } from './job.js';
import { outlookOf } from './outlook.js';

const TASKS = { complete, jobOf, outlookOf };

export type Tasks = typeof TASKS;

addEventListener('message', ({ data: [name, args] }: MessageEvent<[keyof Tasks, unknown[]]>) =>
  postMessage(Reflect.apply(TASKS[name], undefined, args)),
);
