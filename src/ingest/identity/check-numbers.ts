import { compare, distinct, groupBy, required } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import { MAX_NAME_LENGTH } from "../../model/input/fields.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import type { CheckHistory } from "./check-histories.js";
import type { DistinctCheck, DistinctChecks } from "./distinct-checks.js";

const SUFFIX_LENGTH = 12;

/**
 * Finds the stored check for each history: the oldest that one of its fingerprints already has, else one that was stored
 * with no fingerprint under one of its keys, else a new one. `nameOf` gives the name that a tool has for a check.
 */
export function checkNumbersOf(
  entry: OpenEntry,
  histories: Iterable<CheckHistory>,
  checks: DistinctChecks,
  nameOf: (check: DistinctCheck) => unknown,
): Map<CheckHistory, number> {
  const numbers = new Map<CheckHistory, number>();
  const taken = new Set<number>();
  const firstOf = (history: CheckHistory): DistinctCheck =>
    checks.of(required(history[0], "a fingerprint").item);
  let waiting = [...histories];
  const giveOut = (choose: (history: CheckHistory) => number | undefined): void => {
    waiting = waiting.filter((history) => {
      const no = choose(history);
      if (no === undefined) return true;
      numbers.set(history, no);
      taken.add(no);
      return false;
    });
  };

  giveOut((history) =>
    history
      .flatMap(({ item }) => checks.of(item).ownChecks)
      .sort(compare)
      .find((no) => !taken.has(no)),
  );
  if (waiting.length === 0) return numbers;

  const keys = new Keys(entry);
  // Two new checks can both have had the plain key. It goes to the one whose name the stored check has.
  const hasItsName = (check: DistinctCheck, no: number | undefined): boolean =>
    no !== undefined && entry.contents.checks[no]?.versions.at(-1)?.name === (nameOf(check) ?? null);
  const adopt = (choose: (check: DistinctCheck) => number | undefined): void =>
    giveOut((history) => {
      const check = firstOf(history);
      const no = choose(check);
      if (no !== undefined) keys.giveTo(check, no);
      return no;
    });
  adopt((check) => keys.unowned(check, check.keys.slice(1).reverse()));
  adopt((check) => [keys.unowned(check, check.keys)].find((no) => hasItsName(check, no)));
  adopt((check) => keys.unowned(check, check.keys) ?? keys.newCheck(check));
  return numbers;
}

/** The first of `preferred` that is free, or else the plain key with a number. */
export function freeKey(plain: string, preferred: string[], isFree: (key: string) => boolean): string {
  const stem = plain.slice(0, MAX_NAME_LENGTH - SUFFIX_LENGTH).toWellFormed();
  let key = preferred.find((one) => one.length <= MAX_NAME_LENGTH && isFree(one));
  for (let count = 2; key === undefined; count++) key = [`${stem}_${count}`].find(isFree);
  return key;
}

/** The keys that are in use on an asset. */
class Keys {
  private readonly owned: Set<number>;
  private readonly bySubject: Map<number | null, { no: number }[]>;

  constructor(private readonly entry: OpenEntry) {
    const { all } = entry.fingerprints;
    this.owned = new Set(all.flatMap(({ ownChecks }) => ownChecks));
    this.bySubject = groupBy(all, ({ attributeNo }) => attributeNo);
  }

  unowned({ attributeNo }: DistinctCheck, keys: string[]): number | undefined {
    return keys
      .map((key) => this.entry.checkKeyed(key, attributeNo ?? undefined))
      .find((no) => no !== undefined && !this.owned.has(no));
  }

  newCheck(check: DistinctCheck): number {
    const attribute = check.attributeNo ?? undefined;
    const plain = required(check.keys[0], "a check's key");
    const isFree = (key: string): boolean => this.entry.checkKeyed(key, attribute) === undefined;
    if (isFree(plain)) return this.entry.addCheck(plain, attribute);

    const others = (this.bySubject.get(check.attributeNo) ?? [])
      .map(({ no }) => this.entry.fingerprints.numbered(no))
      .filter((other) => other.ownChecks.length > 0);
    const aliases = new Set(others.flatMap((other) => other.keys.map(fold)));
    const isSecondOrigin = check.origin !== null && others.some(({ text }) => text === check.text);
    const readable = isSecondOrigin
      ? [`${plain} (${check.origin})`]
      : check.keys.filter((key) => key.startsWith(plain) && !key.includes("~"));
    const key = freeKey(plain, readable, (one) => isFree(one) && !aliases.has(fold(one)));
    return this.entry.addCheck(key, attribute);
  }

  /** The key becomes an alias too, and so still finds the fingerprint if a late run joins it to an older check. */
  giveTo({ no }: DistinctCheck, checkNo: number): void {
    const { fingerprints, contents } = this.entry;
    const { ownChecks, keys } = fingerprints.numbered(no);
    const { key } = required(contents.checks[checkNo], "a check");
    fingerprints.update(no, { ownChecks: [...ownChecks, checkNo], keys: distinct([...keys, key]) });
    this.owned.add(checkNo);
  }
}
