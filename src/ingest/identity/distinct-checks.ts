import { type Description, isFingerprint, type Item, itemsOf, numberIn } from "../../model/catalog/fields.js";
import type { Fingerprint } from "../../model/catalog/fingerprint.js";
import { append, compare, distinct, groupBy, isPresent, required } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Instant } from "../../model/time.js";
import type { Origins } from "./origins.js";

/** Stored fingerprints that stand for one check: the same test under several spellings of its origin, or with none. */
export interface DistinctCheck extends Omit<Fingerprint, "assignments"> {
  item: Item;
  members: Fingerprint[];
  /** The same for the checks that differ from it in their origin alone. */
  test: string;
}

/** Sorts an asset's fingerprints into distinct checks. Those of an ignored origin are in none. */
export class DistinctChecks {
  private readonly tests: Map<string, Fingerprint[]>;
  private readonly byFingerprint = new Map<number, DistinctCheck>();

  /** Only those in `used` still have a result or a listing. */
  constructor(
    all: readonly Fingerprint[],
    private readonly used: ReadonlySet<number>,
    readonly origins: Origins,
  ) {
    const testOf = testsIn(all.filter(({ no }) => used.has(no)));
    this.tests = groupBy(all, testOf);
  }

  /** The fingerprints whose first times `group` needs: a test with no origin goes with the earliest of several. */
  contested(): number[] {
    return [...this.tests.values()].flatMap((ofTest) => {
      const places = this.byPlace(ofTest);
      return places.delete("") && places.size > 1 ? [...places.values()].flat().map(({ no }) => no) : [];
    });
  }

  group(firstTimes: ReadonlyMap<number, Instant>): this {
    const start = (members: Fingerprint[]): Instant =>
      Math.min(...members.map(({ no }) => firstTimes.get(no) ?? Infinity));
    for (const [test, ofTest] of this.tests) {
      const places = this.byPlace(ofTest);
      const withoutOrigin = places.get("") ?? [];
      places.delete("");
      const [earliest = [], ...later] = [...places]
        .sort(([a, these], [b, those]) => compare(start(these), start(those)) || compare(a, b))
        .map(([, members]) => members);
      // It is as if the results of an ignored origin had never come, so the key that they took is free again.
      const vacated = ofTest
        .filter(({ origin }) => this.origins.ignores(origin))
        .flatMap((one) => one.ownChecks);
      for (const members of [[...earliest, ...withoutOrigin], ...later]) this.add(test, members, vacated);
    }
    return this;
  }

  of(item: Item): DistinctCheck {
    return required(this.byFingerprint.get(numberIn(item)), `the check of fingerprint ${item}`);
  }

  /** The item that stands for a stored fingerprint in a replay, unless its origin is ignored. */
  itemFor(item: Item): Item | undefined {
    return isFingerprint(item) ? this.byFingerprint.get(numberIn(item))?.item : item;
  }

  restated(description: Description): Description {
    if (this.tests.size === 0) return description;
    const restated: Description = {};
    for (const [stored, fields] of itemsOf(description)) {
      const item = this.itemFor(stored);
      if (item !== undefined) restated[item] = { ...restated[item], ...fields };
    }
    return restated;
  }

  private byPlace(ofTest: Fingerprint[]): Map<string, Fingerprint[]> {
    const kept = ofTest.filter(({ no, origin }) => this.used.has(no) && !this.origins.ignores(origin));
    return groupBy(kept, ({ origin }) => this.origins.placeOf(origin));
  }

  private add(test: string, members: Fingerprint[], vacated: number[]): void {
    const [first] = members;
    if (!first) return;
    const check: DistinctCheck = {
      ...first,
      item: `~${first.no}`,
      members,
      test,
      name: members.map(({ name }) => name).find(isPresent) ?? null,
      keys: distinct(members.flatMap(({ keys }) => keys)),
      toolIds: members.flatMap(({ toolIds }) => toolIds),
      ownChecks: [...members.flatMap(({ ownChecks }) => ownChecks), ...vacated],
    };
    for (const { no } of members) this.byFingerprint.set(no, check);
  }
}

/** A tool that passes on another's test may know only its name. That is the one other fingerprint with this key. */
function testsIn(used: Fingerprint[]): (fingerprint: Fingerprint) => string {
  const textsByKey = new Map<string, string[]>();
  for (const { attributeNo, text, keys } of used) {
    for (const key of keys) append(textsByKey, `${attributeNo} ${fold(key)}`, text);
  }
  const othersNamed = (attributeNo: number | null, text: string): string[] =>
    distinct(textsByKey.get(`${attributeNo} ${fold(text)}`) ?? []).filter((other) => other !== text);
  return ({ attributeNo, text }) => {
    const [only, ...more] = othersNamed(attributeNo, text);
    const isItsName = only !== undefined && more.length === 0 && othersNamed(attributeNo, only).length === 0;
    return `${attributeNo} ${isItsName ? only : text}`;
  };
}
