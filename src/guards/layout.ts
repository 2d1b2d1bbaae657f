// The layout of a guarded text: each value is written, and then passes the checks of every text that it stands in.

import { checkLimit, type Span, Unresolved } from '../errors/index.js';
import type { GuardName } from '../run/types.js';
import type { Dialect } from '../sql/dialects/facts.js';
import { regionAudits } from '../sql/regions.js';
import { fillsQuotes, type Place, type Script } from '../sql/scan/script.js';
import { strayAudits } from '../sql/strays.js';
import type { Variables } from '../sql/write/variables.js';
import type { Output } from '../syntax/nodes.js';
import { HOLE, type Hole, keptText, refuseNull } from '../template/hole.js';
import { isTrusted } from '../template/neighbours.js';
import { type Extent, holesIn } from '../template/outline.js';
import type { Audit, Layout, Write } from '../template/target.js';
import { firstWhere } from '../time/workdays.js';
import { type Encoded, isForSql, toText } from '../values/index.js';
import { kindFor } from './detect.js';
import { type Check, type Guard, type Inner, isEncodedBy, type KindHint, type Passage } from './guard.js';
import { guardJson } from './json.js';
import { guardPath } from './path.js';
import { guardShell } from './shell.js';
import { guardSql } from './sql.js';
import { guardUrl } from './url.js';
import { guardHocon, guardYaml } from './yaml.js';

const GUARDS: Readonly<Record<GuardName, Guard>> = {
  sql: guardSql,
  url: guardUrl,
  path: guardPath,
  json: guardJson,
  shell: guardShell,
  yaml: guardYaml,
  hocon: guardHocon,
  none: () => {},
};

export const GUARD_NAMES = Object.keys(GUARDS) as GuardName[];

function paste(index: number, holes: readonly Hole[]): string {
  const hole = holes[index] as Hole;
  const { value } = hole;
  if (typeof value === 'string') return value;
  if (value === null) refuseNull(hole);
  return value instanceof Unresolved ? keptText(hole, value) : toText(value, hole.scope);
}

/** Text that no dialect escapes or refuses in an ordinary string, and a date pattern that prints only such text. */
const PLAIN_TEXT = /^[\w%,./: -]*$/;
const PLAIN_PATTERN = /^[yMdHmsS./: -]*$/;

/** Whether the place is in a string that nothing around it has a say in. */
function isOrdinaryString(place: Place, { substitutes }: Dialect): boolean {
  const { kind, hazard, token, bodies, bans, isInDoubt, role } = place;
  const isString = kind === 'quoted' && !token.quoting?.isName && !token.within && !role.statement.command;
  return isString && !hazard && !isInDoubt && bodies.length + bans.length === 0 && (!substitutes || fillsQuotes(place));
}

export class GuardedLayout implements Layout, Passage {
  readonly offsets: readonly number[];
  audits: readonly Audit[] = [];
  script: Script | undefined = undefined;
  private variables: Variables | undefined = undefined;
  private readonly checks: Check[][] = [];
  /** Most values are plain text in an ordinary string of SQL, which needs no writer and no check. */
  private takesPlainText: boolean[] = [];
  /** For each hole, the output of a time that was found to print only plain text. */
  private readonly plainOutputs: Output[] = [];

  /** @param depth How many texts it lies inside. */
  constructor(
    readonly outline: string,
    private readonly regions: readonly Extent[],
    private readonly writeValue: Write = paste,
    private readonly depth = 0,
  ) {
    checkLimit('nesting', depth);
    this.offsets = holesIn(outline);
  }

  guardAs(hint: KindHint): this {
    // A macro that is all of its text is the author's own.
    if (this.outline !== HOLE) GUARDS[kindFor(this.outline, hint)](this);
    return this;
  }

  write(index: number, holes: readonly Hole[], bound?: string[]): string {
    const hole = holes[index] as Hole;
    if (this.takesPlainText[index] === true && !bound && this.isPlain(hole, index)) return hole.value as string;
    const text = this.writeValue(index, holes, bound);
    const checks = this.checks[index];
    if (!checks || (typeof hole.value !== 'string' && (isTrusted(hole) || isForSql(hole.value)))) return text;
    hole.text = text;
    for (const check of checks) check(hole, holes);
    return text;
  }

  private isPlain({ value, result: { time } }: Hole, index: number): boolean {
    if (typeof value !== 'string') return false;
    if (time?.output.kind !== 'format') return PLAIN_TEXT.test(value);
    if (time.output !== this.plainOutputs[index] && !PLAIN_PATTERN.test(time.output.pattern)) return false;
    this.plainOutputs[index] = time.output;
    return true;
  }

  isForeign(index: number, holes: readonly Hole[]): boolean {
    return this.variables?.isForeign(index, holes) ?? false;
  }

  holesIn({ start, end }: Span): number[] {
    const { offsets } = this;
    const found: number[] = [];
    const first = firstWhere(0, offsets.length - 1, (index) => (offsets[index] as number) >= start);
    for (let index = first; (offsets[index] ?? end) < end; index++) found.push(index);
    return found;
  }

  watch(index: number, check: Check): void {
    this.checks[index] ??= [];
    this.checks[index].push(check);
  }

  nest(span: Span, { decode, encoder, ...hint }: Inner): void {
    const indexes = this.holesIn(span);
    const [first] = indexes;
    if (first === undefined) return;
    const text = this.outline.slice(span.start, span.end);
    const inner = new GuardedLayout(decode ? decode(text) : text, [], paste, this.depth + 1).guardAs(hint);
    if (inner.checks.length === 0) return;
    const decoded = (hole: Hole): Hole => ({
      ...hole,
      value: encoder && isEncodedBy(hole, encoder) ? (hole.value as Encoded).value : hole.value,
    });
    /** The inner text's own copies of one render's holes, from its first to its last. */
    let copies: { readonly of: readonly Hole[]; readonly holes: Hole[] } | undefined;
    for (const index of indexes) {
      this.takesPlainText[index] = false;
      this.watch(index, (_, holes) => {
        if (copies?.of !== holes)
          copies = { of: holes, holes: holes.slice(first, first + indexes.length).map(decoded) };
        (copies.holes[index - first] as Hole).text = inner.write(index - first, copies.holes);
        if (index === indexes.at(-1)) copies = undefined;
      });
    }
  }

  readAs(script: Script, variables: Variables | undefined): void {
    [this.script, this.variables] = [script, variables];
    this.takesPlainText = variables ? [] : script.places.map((place) => isOrdinaryString(place, script.dialect));
    this.audits = [...regionAudits(script, this.regions), ...strayAudits(script)];
  }
}
