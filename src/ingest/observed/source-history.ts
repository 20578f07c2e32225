import {
  type ByItem,
  type Description,
  type Fields,
  ROOT,
  type SourceSummary,
} from "../../model/catalog/fields.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import { groupBy, remember, required } from "../../model/collections.js";
import { BEGINNING, END_OF_TIME, type Instant, type Span, spanAround } from "../../model/time.js";
import { type ListingRange, rangesOf, startOf } from "../../store/queries/listings.js";
import { occurrencesOf, type Said } from "../../store/queries/occurrences.js";
import {
  digestOf,
  type FactSubject,
  type SourceValue,
  sourceValuesOf,
} from "../../store/queries/source-values.js";
import type { Sql } from "../../store/sql.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import { RepeatedStatement } from "./repeated-statement.js";
import { type Asking, Replay } from "./replay.js";
import { sourcesKnowing, type Statement } from "./source-values.js";

/** What runs have observed of an entry over time. */
export interface SourceHistory {
  timelines: ByItem<Timeline<Fields>>;
  summary: SourceSummary;
  /** The listings and facts that changed it. */
  changes: (Said & { at: Instant })[];
}

/** In the order of `entries`, from what is stored. */
export async function sourceHistoriesOf(sql: Sql, entries: OpenEntry[]): Promise<SourceHistory[]> {
  const numbers = entries.filter(({ head }) => head.sources?.length).map(({ no }) => no);
  const byEntry = async <Row extends { entryNo: number }>(
    load: (sql: Sql, numbers: number[]) => Promise<Row[]>,
  ): Promise<Map<number, Row[]>> =>
    groupBy(numbers.length > 0 ? await load(sql, numbers) : [], (row) => row.entryNo);
  const [values, ranges] = [await byEntry(sourceValuesOf), await byEntry(rangesOf)];
  return answerTogether(
    sql,
    entries.map((entry) => historyOf(entry, values.get(entry.no) ?? [], ranges.get(entry.no) ?? [])),
  );
}

async function answerTogether<Value>(sql: Sql, tasks: Asking<Value>[]): Promise<Value[]> {
  let steps = tasks.map((task) => task.next());
  while (steps.some(({ done }) => !done)) {
    const answers = await occurrencesOf(
      sql,
      steps.flatMap((step) => (step.done ? [] : step.value)),
    );
    let taken = 0;
    steps = steps.map((step, index) =>
      step.done
        ? step
        : required(tasks[index], "a task").next(answers.slice(taken, (taken += step.value.length))),
    );
  }
  return steps.map(({ value }) => value as Value);
}

function* historyOf(entry: OpenEntry, values: SourceValue[], ranges: ListingRange[]): Asking<SourceHistory> {
  const {
    no: entryNo,
    head: { sources = [] },
  } = entry;
  const facts = factStatements(entry, values);
  const listings = new Map<string, Statement>();
  for (const source of sources) listings.set(digestOf("COMPLETE", source, {}), leftOutBy(source));
  for (const { digest, kind, source, body } of values) {
    if (kind !== "FACTS") listings.set(digest, { kind, source, description: body as Description });
  }
  const partial = [...listings]
    .filter(([, { kind }]) => kind === "PARTIAL")
    .map(([digest, statement]) => {
      const said = { kind: statement.kind, entryNo, source: statement.source, digest };
      return new RepeatedStatement(statement, said, { from: BEGINNING, until: END_OF_TIME });
    });
  const complete = sources.flatMap((source) => {
    const own = ranges.filter((range) => range.source === source);
    return [undefined, ...own].map((range, index) => {
      const statement = range?.digest ? required(listings.get(range.digest), "a listing") : leftOutBy(source);
      const [first, end] = [range, own[index]].map((bound) => bound && startOf(bound));
      const bounds = { from: first?.at ?? BEGINNING, until: end?.at ?? END_OF_TIME, first, end };
      return new RepeatedStatement(statement, { kind: "COMPLETE", entryNo, source }, bounds);
    });
  });

  const replay = new Replay([...complete, ...partial, ...facts.values()]);
  yield* replay.run();

  const effective = new Set(
    [...facts].filter(([, one]) => replay.wouldChange(one.statement)).map(([key]) => key),
  );
  const repeatedFacts = values.filter(
    ({ kind, source, body }) =>
      kind === "FACTS" && !(body as FactSubject[]).some((subject) => effective.has(keyOf(source, subject))),
  );
  const repeatedListings = [...listings].filter(([, statement]) => !replay.wouldChange(statement));
  return {
    timelines: replay.timelines,
    changes: replay.changes.map(({ at, repeated }) => ({ ...repeated.said, at })),
    summary: {
      currentSources: sourcesKnowing(replay.valuesOf(ROOT)),
      lastObservedChange: replay.changes.at(-1)?.at ?? BEGINNING,
      repeatedDigests: [
        ...repeatedListings.map(([digest]) => digest),
        ...repeatedFacts.map(({ digest }) => digest),
      ],
    },
  };
}

function leftOutBy(source: string): Statement {
  return { kind: "COMPLETE", source, description: {} };
}

function keyOf(source: string, subject: FactSubject): string {
  return JSON.stringify([source, subject]);
}

/** One for each source and subject, however many values list that subject. */
function factStatements(entry: OpenEntry, values: SourceValue[]): Map<string, RepeatedStatement> {
  const found = new Map<string, { source: string; subject: FactSubject; span: Span }>();
  for (const { kind, source, body, firstAt, lastAt } of values) {
    if (kind !== "FACTS") continue;
    const span = { first: firstAt ?? BEGINNING, last: lastAt ?? END_OF_TIME };
    for (const subject of body as FactSubject[]) {
      const known = remember(found, keyOf(source, subject), () => ({ source, subject, span }));
      known.span = spanAround(known.span, span);
    }
  }
  return new Map(
    [...found].map(([key, { source, subject, span }]) => [
      key,
      new RepeatedStatement(
        { kind: "FACTS", source, description: impliedBy(entry, subject) },
        { kind: "FACTS", entryNo: entry.no, source, subject },
        { from: span.first, until: span.last },
      ),
    ]),
  );
}

/** What a fact says about its entry: that it exists, as do its attribute and check, and what kind of check that is. */
export function impliedBy(
  entry: OpenEntry,
  [checkNo, attributeNo, type, dimension, groupBy]: FactSubject,
): Description {
  const attribute = checkNo === null ? attributeNo : entry.contents.checks[checkNo]?.attribute;
  const description: Description = {};
  for (const item of entry.itemsDownTo(attribute ?? undefined)) description[item] = {};
  if (checkNo !== null) {
    description[`@${checkNo}`] = {
      ...(type && { type }),
      ...(dimension && { dimension }),
      ...(groupBy && { groupBy }),
    };
  }
  return description;
}
