import {
  type ByItem,
  extend,
  type Fields,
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

  constructor(private readonly statements: RepeatedStatement[]) {
    for (const repeated of statements) {
      if (repeated.statement.kind === "COMPLETE") this.complete.push(repeated);
      else for (const [item] of itemsOf(repeated.statement.description)) append(this.byItem, item, repeated);
    }
  }

  *run(): Asking<void> {
    // Newest first, so that the next one is at the end.
    const queue = (yield* nextEvents(this.statements, START)).sort((a, b) => inOrderOfEffect(b, a));
    for (let event; (event = queue.pop());) {
      const changed = this.applyAt(event.at, event.repeated.statement);
      if (changed.length > 0) this.changes.push(event);
      const due = this.takeDue(changed, event.at);
      this.idle.add(event.repeated);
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

  wouldChange(statement: Statement, items = this.itemsUnder(statement)): boolean {
    return items.some((item) => apply(this.valuesOf(item), item, statement) !== this.valuesOf(item));
  }

  private itemsUnder({ kind, description }: Statement): Item[] {
    const listed = Object.keys(description) as Item[];
    return kind === "COMPLETE" ? [...new Set([...listed, ...this.values.keys()])] : listed;
  }

  /** Gives the items that it changed. */
  private applyAt(at: Instant, statement: Statement): Item[] {
    const changed: Item[] = [];
    for (const item of this.itemsUnder(statement)) {
      const values = apply(this.valuesOf(item), item, statement);
      if (values === this.valuesOf(item)) continue;
      changed.push(item);
      this.values.set(item, values);
      const timeline = (this.timelines[item] ??= []);
      const last = timeline.at(-1);
      const fields =
        mergeSources(values, item) ?? (last && { ...without(last, ...LINK_FIELDS), removed: true });
      if (fields) extend(timeline, at, fields);
    }
    return changed;
  }

  /** The idle statements that would have an effect again, now that these items have changed. */
  private takeDue(changed: Item[], at: Instant): RepeatedStatement[] {
    const due: RepeatedStatement[] = [];
    const consider = (repeated: RepeatedStatement, items: Item[]): void => {
      if (!this.idle.has(repeated) || repeated.until < at || !this.wouldChange(repeated.statement, items))
        return;
      this.idle.delete(repeated);
      due.push(repeated);
    };
    for (const item of changed)
      for (const repeated of this.byItem.get(item) ?? []) consider(repeated, [item]);
    if (changed.length > 0) for (const repeated of this.complete) consider(repeated, changed);
    return due;
  }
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
