import { type Description, isFingerprint, type Item, itemsOf, ROOT } from "../../model/catalog/fields.js";
import { remember } from "../../model/collections.js";
import type { SourceValueKind } from "../../store/entities/source-value.js";
import type { DistinctChecks } from "./distinct-checks.js";
import type { Origins } from "./origins.js";

// A run's listing of an asset has one field for each suite that it ran: on the asset to say whether the suite was run
// whole, and on each of the suite's fingerprints. So two sendings of one run add up like any other listing.

const PREFIX = "suite:";

export function suiteField(name: string, origin: string | null): string {
  return PREFIX + JSON.stringify([name, origin]);
}

export function isSuiteField(field: string): boolean {
  return field.startsWith(PREFIX);
}

/** What one run says of one suite on one asset. */
export interface SuiteListing {
  suite: string;
  /** A source's own list of checks, such as a dbt manifest, is a suite too. */
  kind: "source" | "named" | "unnamed";
  members: Set<Item>;
  /** What it lacks has left the suite. */
  whole: boolean;
}

/** Tells suites apart. A source that is named after its origin, as Soda's are, is the same under another spelling. */
export function suiteOf(
  source: string,
  field: string,
  origins: Origins,
): Pick<SuiteListing, "suite" | "kind"> {
  const [name, origin] = JSON.parse(field.slice(PREFIX.length)) as [string, string | null];
  const tool = origin !== null && source.endsWith(`:${origin}`) ? source.slice(0, -origin.length) : source;
  return { suite: JSON.stringify([tool, name, origins.placeOf(origin)]), kind: name ? "named" : "unnamed" };
}

export function suitesIn(
  { kind, source, description }: { kind: SourceValueKind; source: string; description: Description },
  checks: DistinctChecks,
): SuiteListing[] {
  const own: SuiteListing = {
    suite: JSON.stringify([source]),
    kind: "source",
    members: new Set(),
    whole: kind === "COMPLETE",
  };
  const listings = new Map([[own.suite, own]]);
  for (const [stored, fields] of itemsOf(description)) {
    const item = isFingerprint(stored) ? checks.itemFor(stored) : undefined;
    if (!item) continue;
    const suiteFields = Object.keys(fields).filter(isSuiteField);
    if (suiteFields.length === 0 || own.whole) own.members.add(item);
    for (const field of suiteFields) {
      const found = suiteOf(source, field, checks.origins);
      const listing = remember(listings, found.suite, () => ({
        ...found,
        members: new Set<Item>(),
        whole: found.kind === "named",
      }));
      listing.members.add(item);
      listing.whole &&= description[ROOT]?.[field] === true;
    }
  }
  return [...listings.values()].filter(({ members, whole }) => whole || members.size > 0);
}
