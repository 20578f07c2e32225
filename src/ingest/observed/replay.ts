import {
  type ByItem,
  extend,
  type Fields,
  isFingerprint,
  type Item,
  itemsOf,
  LINK_FIELDS,
  ROOT,
  without,
} from "../../model/catalog/fields.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import { append } from "../../model/collections.js";
import { BEGINNING, type Instant } from "../../model/time.js";
import type { Occurrence } from "../../store/queries/listings.js";
import type { OccurrenceQuery } from "../../store/queries/occurrences.js";
import type { CheckHistories } from "../identity/check-histories.js";
import { inOrderOfEffect, type Moment, type RepeatedStatement } from "./repeated-statement.js";
import { apply, mergeSources, type SourceValues, type Statement } from "./source-values.js";

/** Work that yields what it needs of the database, so that the questions of many entries can go in one statement. */
export type Asking<Value> = Generator<OccurrenceQuery[], Value, Occurrence[][]>;

interface Event extends Moment {
  repeated: RepeatedStatement;
}

const START: Moment = { at: BEGINNING, source: "", isFact: false, tieBreak: "" };
const NO_VALUES: SourceValues = {};

/**
 * Works out an entry's observed history from what its sources said, in the order of time and never of arrival.
 *
 * Hourly runs say the same things over and over. Once a statement has been applied, saying it again does nothing
 * until something else changes one of its items, so only then is its next occurrence looked up. The work thus grows
 * with the number of changes, and not with the number of runs.
 */
export class Replay {
  readonly timelines: ByItem<Timeline<Fields>> = {};
  /** The occurrences that changed something, oldest first. Without all the others the history would be the same. */
  readonly changes: Event[] = [];
  private readonly values = new Map<Item, SourceValues>();
  /** The statements that have no occurrence in the queue. */
  private readonly idle = new Set<RepeatedStatement>();
  private readonly byItem = new Map<Item, RepeatedStatement[]>();
  private readonly complete: RepeatedStatement[] = [];

  /** The idle statements that list a suite and may be made again. */
  private readonly idleSuites = new Set<RepeatedStatement>();

  constructor(
    private readonly statements: RepeatedStatement[],
    private readonly histories: CheckHistories,
  ) {
    for (const repeated of statements) {
      if (repeated.statement.kind === "COMPLETE") this.complete.push(repeated);
      else for (const [item] of itemsOf(repeated.statement.description)) append(this.byItem, item, repeated);
    }
  }

  *run(): Asking<void> {
    // Newest first, so that the next one is at the end.
    const queue = (yield* firstEvents(this.statements)).sort((a, b) => inOrderOfEffect(b, a));
    for (let event; (event = queue.pop());) {
      const { at, repeated } = event;
      const { statement } = repeated;
      const changesSuites = this.histories.wouldChange(statement);
      const changed = this.applyAt(
        at,
        statement,
        changesSuites ? this.histories.applySuites(statement, at) : [],
      );
      if (changed.length > 0 || changesSuites) this.changes.push(event);
      const due = this.takeDue(changed, at);
      this.idle.add(repeated);
      if (statement.kind === "PARTIAL" && statement.suites?.length) this.idleSuites.add(repeated);
      if (changesSuites) due.push(...this.takeDueSuites(at));
      for (const next of yield* nextEvents(due, event)) {
        queue.splice(queue.findLastIndex((queued) => inOrderOfEffect(queued, next) > 0) + 1, 0, next);
      }
    }
    for (const [item, timeline] of itemsOf(this.timelines)) {
      if (item !== ROOT) this.timelines[item] = withEarliestValuesFromStart(timeline);
    }
  }

  valuesOf(item: Item): SourceValues {
    return this.values.get(item) ?? NO_VALUES;
  }

  wouldChange(statement: Statement): boolean {
    return (
      this.wouldChangeItems(statement, this.itemsUnder(statement)) || this.histories.wouldChange(statement)
    );
  }

  private wouldChangeItems(statement: Statement, items: Item[]): boolean {
    return items.some((item) => apply(this.valuesOf(item), item, statement) !== this.valuesOf(item));
  }

  private itemsUnder({ kind, description }: Statement): Item[] {
    const listed = Object.keys(description) as Item[];
    return kind === "COMPLETE" ? [...new Set([...listed, ...this.values.keys()])] : listed;
  }

  /** Gives the items that it changed. `ended` are the fingerprints that have just left their last suite. */
  private applyAt(at: Instant, statement: Statement, ended: Item[]): Item[] {
    const changed: Item[] = [];
    const set = (item: Item, values: SourceValues): void => {
      if (values === this.valuesOf(item)) return;
      changed.push(item);
      this.values.set(item, values);
      const timeline = (this.timelines[item] ??= []);
      const last = timeline.at(-1);
      const merged = mergeSources(values, item);
      const fields = merged ?? (last && { ...without(last, ...LINK_FIELDS), removed: true });
      if (fields) extend(timeline, at, fields);
      if (!isFingerprint(item)) return;
      for (const keyed of this.histories.update(item, merged !== undefined, statement.source, at)) {
        if (!statement.description[keyed]) set(keyed, NO_VALUES);
      }
    };
    for (const item of ended) set(item, NO_VALUES);
    for (const item of this.itemsUnder(statement)) set(item, apply(this.valuesOf(item), item, statement));
    return changed;
  }

  private takeDueSuites(at: Instant): RepeatedStatement[] {
    const due: RepeatedStatement[] = [];
    for (const repeated of this.idleSuites) {
      const mayRecur = this.idle.has(repeated) && repeated.until >= at;
      if (mayRecur && !this.histories.wouldChange(repeated.statement)) continue;
      this.idleSuites.delete(repeated);
      if (mayRecur && this.idle.delete(repeated)) due.push(repeated);
    }
    return due;
  }

  /** The idle statements that would have an effect again, now that these items have changed. */
  private takeDue(changed: Item[], at: Instant): RepeatedStatement[] {
    const due: RepeatedStatement[] = [];
    const consider = (repeated: RepeatedStatement, items: Item[]): void => {
      if (!this.idle.has(repeated) || repeated.until < at) return;
      if (!this.wouldChangeItems(repeated.statement, items)) return;
      this.idle.delete(repeated);
      due.push(repeated);
    };
    for (const item of changed)
      for (const repeated of this.byItem.get(item) ?? []) consider(repeated, [item]);
    if (changed.length > 0) for (const repeated of this.complete) consider(repeated, changed);
    return due;
  }
}

/** When each of these statements was first made, if it ever was. */
export function firstEvents(statements: RepeatedStatement[]): Asking<Event[]> {
  return nextEvents(statements, START);
}

/** The next occurrence of each of these statements that has one. */
function* nextEvents(statements: RepeatedStatement[], after: Moment): Asking<Event[]> {
  for (;;) {
    const asking = statements.filter((repeated) => repeated.mustAsk(after));
    if (asking.length === 0) break;
    const answers = yield asking.map((repeated) => repeated.queryFrom(after.at));
    asking.forEach((repeated, index) => repeated.learn(answers[index] ?? []));
  }
  return statements.flatMap((repeated) => {
    const next = repeated.nextAfter(after);
    return next ? [{ ...next, repeated }] : [];
  });
}

/** A check or attribute that was only named at first takes its first description from the start. */
function withEarliestValuesFromStart(timeline: Timeline<Fields>): Timeline<Fields> {
  const valuesOf = (version: Fields): Fields => without(version, "from", "source", "removed");
  const first = timeline.findIndex((version) => Object.keys(valuesOf(version)).length > 0);
  if (first <= 0) return timeline;
  const earliest = valuesOf(timeline[first] ?? {});
  return timeline.map((version, index) => (index < first ? { ...earliest, ...version } : version));
}
