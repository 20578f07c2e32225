import type { Timeline } from "../../model/catalog/timeline.js";
import { compare } from "../../model/collections.js";
import { consensus, hear, LINK_FIELDS, type Statement } from "./claims.js";
import { emptyObserved, extend, type Fields, itemsOf, type Observed, ROOT, without } from "./ledger.js";

/**
 * Works out an entry's observed history from all that was ever said about it. The order is that of time and
 * source, never of arrival. Statements that tie keep the order they are given in.
 */
export function replay(statements: Statement[]): Observed {
  const observed = emptyObserved();
  for (const statement of statements.toSorted(inOrderOfEffect)) {
    for (const item of hear(observed.claims, statement)) {
      observed.settledAt = statement.at;
      const timeline = (observed.timelines[item] ??= []);
      const last = timeline.at(-1);
      const fields =
        consensus(item, observed.claims[item] ?? {}) ??
        (last && { ...without(last, ...LINK_FIELDS), removed: true });
      if (fields) extend(timeline, statement.at, fields);
    }
  }
  for (const [item, timeline] of itemsOf(observed.timelines)) {
    if (item !== ROOT) observed.timelines[item] = withEarliestValuesFromStart(timeline);
  }
  return observed;
}

/** Whether new statements leave an entry's history as it is, as most do. If not, the claims are spoilt until a replay. */
export function changesNothing(observed: Observed, statements: Statement[]): boolean {
  return statements.every(
    (statement) => statement.at >= observed.settledAt && hear(observed.claims, statement).length === 0,
  );
}

function inOrderOfEffect(a: Statement, b: Statement): number {
  return a.at - b.at || compare(a.source, b.source) || Number(a.kind === "fact") - Number(b.kind === "fact");
}

/** A check or attribute that was only named at first takes its first description from the start. */
function withEarliestValuesFromStart(timeline: Timeline<Fields>): Timeline<Fields> {
  const valuesOf = (version: Fields): Fields => without(version, "from", "source", "removed");
  const first = timeline.findIndex((version) => Object.keys(valuesOf(version)).length > 0);
  if (first <= 0) return timeline;
  const earliest = valuesOf(timeline[first] ?? {});
  return timeline.map((version, index) => (index < first ? { ...earliest, ...version } : version));
}
