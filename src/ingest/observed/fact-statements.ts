import type { Description } from "../../model/catalog/fields.js";
import { NO_CHECK } from "../../model/catalog/fingerprint.js";
import { remember } from "../../model/collections.js";
import { BEGINNING, END_OF_TIME, type Span, spanAround } from "../../model/time.js";
import type { FactSubject, SourceValue } from "../../store/queries/source-values.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import { RepeatedStatement } from "./repeated-statement.js";

/** All of one source's facts about one subject. */
export interface FactSeries {
  source: string;
  subject: FactSubject;
  span: Span;
}

export function seriesKey(source: string, subject: FactSubject): string {
  return JSON.stringify([source, subject]);
}

export function fingerprintIn(subject: FactSubject): number | undefined {
  return subject[5];
}

/** One for each source and subject, however many values list that subject. */
export function factSeriesIn(values: SourceValue[]): Map<string, FactSeries> {
  const found = new Map<string, FactSeries>();
  for (const { kind, source, body, firstAt, lastAt } of values) {
    if (kind !== "FACTS") continue;
    const span = { first: firstAt ?? BEGINNING, last: lastAt ?? END_OF_TIME };
    for (const subject of body as FactSubject[]) {
      const known = remember(found, seriesKey(source, subject), () => ({ source, subject, span }));
      known.span = spanAround(known.span, span);
    }
  }
  return found;
}

/** Results are indexed by check, so a fingerprint's take one statement for each check under which they are stored. */
export function statementsOf(
  entry: OpenEntry,
  series: FactSeries,
  description: Description,
): RepeatedStatement[] {
  const { source, subject, span } = series;
  const no = fingerprintIn(subject);
  const assigned = no === undefined ? [] : entry.fingerprints.numbered(no).assignments;
  const ranges =
    assigned.length > 0 ? assigned : [{ from: BEGINNING, checkNo: no === undefined ? subject[0] : NO_CHECK }];
  return ranges.map(({ from, checkNo }, index) => {
    const stored = subject.with(0, checkNo) as FactSubject;
    const until = Math.min(span.last, (ranges[index + 1]?.from ?? Infinity) - 1);
    return new RepeatedStatement(
      { kind: "FACTS", source, description },
      { kind: "FACTS", entryNo: entry.no, source, subject: stored },
      { from: Math.max(span.first, from), until },
    );
  });
}

/** What a fact says about its entry: that it exists, as do its attribute and check, and what kind of check that is. */
export function impliedBy(entry: OpenEntry, subject: FactSubject): Description {
  const [checkNo, attributeNo, type, dimension, groupBy, fingerprintNo] = subject;
  const traits = { ...(type && { type }), ...(dimension && { dimension }), ...(groupBy && { groupBy }) };
  const holders = (attribute: number | null | undefined): Description =>
    Object.fromEntries(entry.itemsDownTo(attribute ?? undefined).map((item) => [item, {}]));
  if (fingerprintNo !== undefined) {
    return {
      ...holders(entry.fingerprints.numbered(fingerprintNo).attributeNo),
      [`~${fingerprintNo}`]: traits,
    };
  }
  if (checkNo === null) return holders(attributeNo);
  return { ...holders(entry.contents.checks[checkNo]?.attribute), [`@${checkNo}`]: traits };
}
