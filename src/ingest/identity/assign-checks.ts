import {
  type ByItem,
  extend,
  type Fields,
  isFingerprint,
  type Item,
  numberIn,
  without,
} from "../../model/catalog/fields.js";
import type { Assignment, Fingerprint } from "../../model/catalog/fingerprint.js";
import { joinMutes } from "../../model/catalog/mute.js";
import { type Timeline, versionAt } from "../../model/catalog/timeline.js";
import { append, compare, distinct, groupBy, isPresent, required } from "../../model/collections.js";
import { BEGINNING, END_OF_TIME, type Instant } from "../../model/time.js";
import { laidOver } from "../catalog/declare.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import type { CheckHistories, CheckHistory } from "./check-histories.js";
import { checkNumbersOf } from "./check-numbers.js";
import type { DistinctCheck } from "./distinct-checks.js";

type Timelines = ByItem<Timeline<Fields>>;

/** Gives each of an asset's fingerprints its check, and each such check the observed values of its fingerprints. */
export function assignChecks(entry: OpenEntry, histories: CheckHistories, observed: Timelines): Timelines {
  const { checks } = histories;
  const nameOf = ({ item, name }: DistinctCheck): unknown => observed[item]?.at(-1)?.name ?? name;
  const numbers = checkNumbersOf(entry, histories.all, checks, nameOf);
  const later = laterOrigins(histories);
  const assignments = new Map<number, Assignment[]>();
  const timelines = { ...observed };

  for (const [history, checkNo] of numbers) {
    const parts = history.map(({ item }) => checks.of(item));
    const key = entry.contents.checks[checkNo]?.key;
    const origin = parts.find(({ item }) => later.has(item))?.origin;
    const described = (check: DistinctCheck, fields: Fields): Fields => {
      const name = (fields.name as string | undefined) ?? check.name;
      return {
        // A check with no type has that of its key, which must not change with a suffix.
        ...(key !== check.type && { type: check.type }),
        ...fields,
        ...(origin ? { name: `${name ?? check.keys[0]} (${origin})` } : name !== null && { name }),
      };
    };
    const own = joined(history, observed, (item, fields) => described(checks.of(item), fields));
    timelines[`@${checkNo}`] = overlaid(observed[`@${checkNo}`] ?? [], own);
    for (const { item, from } of history) {
      for (const { no } of checks.of(item).members) append(assignments, no, { from, checkNo });
    }
  }
  const before = [...entry.fingerprints.all];
  for (const { no } of before)
    entry.fingerprints.update(no, { assignments: compacted(assignments.get(no) ?? []) });
  entry.edits = newEdits(numbers, before, entry.summary.lastObservedChange);
  moveDeclarations(entry, before, timelines);
  for (const [item, naming] of [...entry.named].filter(([named]) => isFingerprint(named))) {
    entry.named.delete(item);
    entry.named.set(`@${entry.fingerprints.checkAt(numberIn(item), END_OF_TIME)}`, naming);
  }
  return timelines;
}

function newEdits(
  numbers: Map<CheckHistory, number>,
  before: Fingerprint[],
  lastChange: Instant,
): OpenEntry["edits"] {
  return [...numbers].flatMap(([history, checkNo]) => {
    const wasAssigned = (part: CheckHistory[number] | undefined): boolean =>
      !part || before[numberIn(part.item) - 1]?.assignments.some((one) => one.checkNo === checkNo) === true;
    return history.flatMap((part, index) => {
      const isKnown = part.from <= lastChange && wasAssigned(part) && wasAssigned(history[index - 1]);
      return index === 0 || isKnown ? [] : { checkNo, at: part.from };
    });
  });
}

/** When two checks turn out to be one, the declarations and mutes of the one that goes pass to the one that stays. */
function moveDeclarations(
  { declarations, fingerprints, contents }: OpenEntry,
  before: Fingerprint[],
  observed: Timelines,
): void {
  for (const { no, assignments } of before) {
    const [was, is] = [assignments, fingerprints.numbered(no).assignments].map(
      (list) => list.at(-1)?.checkNo,
    );
    if (was === undefined || is === undefined || observed[`@${was}`]) continue;
    const [gone, kept] = [
      required(contents.checks[was], "a check"),
      required(contents.checks[is], "a check"),
    ];
    [kept.mutes, gone.mutes] = [joinMutes(kept.mutes, gone.mutes), undefined];
    const declared = declarations.timelines[`@${was}`];
    if (!declared) continue;
    declarations.timelines[`@${is}`] = laidOver(declarations.timelines[`@${is}`] ?? [], declared);
    delete declarations.timelines[`@${was}`];
  }
}

function compacted(assignments: Assignment[]): Assignment[] {
  return assignments
    .sort((a, b) => a.from - b.from)
    .filter(({ from }, index) => from !== assignments[index + 1]?.from)
    .filter(({ checkNo }, index, kept) => checkNo !== kept[index - 1]?.checkNo)
    .map((assignment, index) => (index === 0 ? { ...assignment, from: BEGINNING } : assignment));
}

/** The checks whose test another origin reported first. */
function laterOrigins({ all, checks }: CheckHistories): Set<Item> {
  const starts = [...all].flat().map(({ item, from }) => ({ check: checks.of(item), from }));
  const placeOf = ({ origin }: DistinctCheck): string => checks.origins.placeOf(origin);
  return new Set(
    [...groupBy(starts, ({ check }) => check.test).values()].flatMap((ofTest) => {
      ofTest.sort((a, b) => a.from - b.from || compare(placeOf(a.check), placeOf(b.check)));
      return distinct(ofTest.map(({ check }) => check.item)).slice(1);
    }),
  );
}

/** Each fingerprint's values, for the time in which it was the check's. */
function joined(
  history: CheckHistory,
  observed: Timelines,
  describe: (item: Item, fields: Fields) => Fields,
): Timeline<Fields> {
  const timeline: Timeline<Fields> = [];
  history.forEach(({ item, from }, index) => {
    const until: Instant = history[index + 1]?.from ?? Infinity;
    for (const version of observed[item] ?? []) {
      if (version.from < until) extend(timeline, Math.max(from, version.from), describe(item, version));
    }
  });
  return timeline;
}

/** A check can have results with no fingerprint too, as before it was adopted. It lasts while either kind does. */
function overlaid(keyed: Timeline<Fields>, own: Timeline<Fields>): Timeline<Fields> {
  if (keyed.length === 0) return own;
  const timeline: Timeline<Fields> = [];
  for (const at of distinct([...keyed, ...own].map(({ from }) => from)).sort(compare)) {
    const versions = [versionAt(keyed, at), versionAt(own, at)].filter(isPresent);
    const live = versions.filter(({ removed }) => !removed);
    const fields = (live.length > 0 ? live : versions).reduce<Fields>((all, one) => ({ ...all, ...one }), {});
    extend(timeline, at, without(fields, "from"));
  }
  return timeline;
}
