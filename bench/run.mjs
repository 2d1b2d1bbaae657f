// Prints the tables of docs/performance.md.
import { cpus } from 'node:os';
import { checkFolderMs } from './folder.mjs';
import { checkAgreement, FLOOR, OURS, PEERS, UNSEEN } from './headline.mjs';
import { measureDialects, measureJobs } from './jobs.mjs';
import { race } from './measure.mjs';
import { STAMPS } from './rows.mjs';
import { measureGrowth, measureRefusals, measureScaling } from './scale.mjs';
import { measureBundle, measureStartup } from './startup.mjs';
import { measureVerifyLoad } from './verify-load.mjs';

function printTable(heading, rows) {
  console.log(`\n${[heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}`);
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);

checkAgreement();
const times = race({ ...OURS, ...UNSEEN, ...PEERS, ...FLOOR });
const fastestPeer = Math.min(...Object.keys(PEERS).map((name) => times[name]));
printTable(
  ['Entrant', 'µs a render', 'Speed against the fastest peer'],
  Object.entries(times).map(([name, time]) => [name, time.toFixed(2), `${(fastestPeer / time).toFixed(1)}×`]),
);

const timeOf = (micros) =>
  micros < 1_000 ? `${Number(micros.toPrecision(3))} µs` : `${Number((micros / 1_000).toPrecision(3))} ms`;
printTable(
  ['Work', 'timemacro', 'Peer', 'Its time', 'Speed against it'],
  [measureStartup(), ...measureJobs()].map(({ work, ours, peerName, peer }) => [
    work,
    timeOf(ours),
    peerName,
    timeOf(peer),
    `${(peer / ours).toFixed(peer < ours ? 2 : 1)}×`,
  ]),
);

const againstPeer = ({ ours, peer }) => `${timeOf(ours)}, ${(peer / ours).toFixed(1)}×`;
printTable(
  ['A script of 1 kB, seen once', 'Dates in quotes', 'Dates outside quotes'],
  measureDialects().map(([dialect, ...results]) => [`\`${dialect}\``, ...results.map(againstPeer)]),
);

printTable(
  ['Adding a timestamp to a row', 'µs a row'],
  Object.entries(race(STAMPS)).map(([name, time]) => [name, time.toFixed(2)]),
);

const sizeOf = ({ minified, gzipped }) => `${minified.toFixed(0)} kB minified, ${gzipped.toFixed(0)} kB gzipped`;
printTable(
  ['Browser bundle', 'Size'],
  [
    ['Everything', sizeOf(measureBundle('*'))],
    ...['render', 'parse', 'windowOf', 'fixedClock'].map((name) => [
      `\`${name}\``,
      sizeOf(measureBundle(`{ ${name} }`)),
    ]),
  ],
);

printTable(
  ['`timemacro check`', 'ms'],
  [1, 200, 2_000].map((files) => [`${files.toLocaleString('en')} of 100 lines`, checkFolderMs(files).toFixed(0)]),
);
printTable(['Compile and render', '10,000 macros', '100,000 macros'], measureGrowth());
printTable(['Work, and the memory that stays', 'At that size', 'At ten times the size'], measureScaling());
printTable(['Refused input', 'ms to the error'], measureRefusals());
printTable(['`verifyLoad`', 'Runs', 'Rows', 'Cost'], await measureVerifyLoad());
