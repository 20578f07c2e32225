import type { Item } from "../../model/catalog/fields.js";
import { required } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import type { Statement } from "../observed/source-values.js";
import type { DistinctChecks } from "./distinct-checks.js";
import { type Edit, Suites } from "./suites.js";

/** The fingerprints that one check had, oldest first. Each holds until the next. */
export type CheckHistory = { item: Item; from: Instant }[];

/** Joins an asset's fingerprints into checks, as a replay meets them in the order of time. */
export class CheckHistories {
  /** In the order in which they began. */
  readonly all = new Set<CheckHistory>();
  readonly suites: Suites;
  /** The history that each fingerprint is or last was part of. */
  private readonly histories = new Map<Item, CheckHistory>();
  private readonly present = new Set<Item>();
  private readonly firstSources = new Map<Item, string>();

  constructor(readonly checks: DistinctChecks) {
    this.suites = new Suites(checks);
  }

  wouldChange({ suites = [] }: Statement): boolean {
    return suites.some((listing) => this.suites.wouldChange(listing));
  }

  /** Gives the fingerprints that the statement's suites end, be it by an edit or for good. */
  applySuites({ suites = [], source }: Statement, at: Instant): Item[] {
    const { edits, ended } = this.suites.apply(suites, at, (item) => this.isNew(item, source));
    for (const edit of edits) this.link(edit, at);
    return ended;
  }

  /** To be called when a fingerprint's values change. If its check ends, it gives the keyed items that end with it. */
  update(item: Item, isPresent: boolean, source: string, at: Instant): Item[] {
    if (isPresent === this.present.has(item)) return [];
    if (isPresent) {
      this.present.add(item);
      if (!this.firstSources.has(item)) this.firstSources.set(item, source);
      if (!this.currentHistory(item)) this.begin(item, at);
      return [];
    }
    this.present.delete(item);
    this.suites.release(item, at);
    const ownChecks = (this.currentHistory(item) ?? []).flatMap(
      (part) => this.checks.of(part.item).ownChecks,
    );
    return ownChecks.map((no): Item => `@${no}`);
  }

  private currentHistory(item: Item): CheckHistory | undefined {
    const history = this.histories.get(item);
    return history?.at(-1)?.item === item ? history : undefined;
  }

  /** A manifest can be written after the results that go with it, as by `dbt docs generate`. Those are no history yet. */
  private isNew(item: Item, source: string): boolean {
    const history = this.currentHistory(item);
    return (
      !history ||
      (history.length === 1 && !this.suites.wasEverHeld(item) && this.firstSources.get(item) === source)
    );
  }

  private link({ before, after }: Edit, at: Instant): void {
    const history = required(this.currentHistory(before), "the history of an edited check");
    const begun = this.currentHistory(after);
    if (begun) this.all.delete(begun);
    this.histories.set(after, history);
    history.push({ item: after, from: Math.max(begun?.[0]?.from ?? at, history.at(-1)?.from ?? at) });
  }

  /** A fingerprint that returns after an edit gets its check back if that has been retired since. */
  private begin(item: Item, at: Instant): void {
    const former = this.histories.get(item);
    const successor = former?.at(-1)?.item;
    const history = former && successor && !this.present.has(successor) ? former : [];
    history.push({ item, from: at });
    this.histories.set(item, history);
    this.all.add(history);
  }
}
