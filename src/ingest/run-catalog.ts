import { isDeepStrictEqual } from "node:util";
import { remember } from "../model/collections.js";
import type { Problem } from "../model/errors.js";
import type { Instant } from "../model/time.js";
import type { FactClaim } from "../store/queries/fact-claims.js";
import { observationsInRun, replaceObservations } from "../store/queries/observations.js";
import { isClaimedBy, type Statement } from "./catalog/claims.js";
import type { Remark } from "./catalog/describe.js";
import { type Description, isCheck, itemsOf, ROOT } from "./catalog/ledger.js";
import type { OpenEntry } from "./catalog/open-entry.js";
import { changesNothing } from "./catalog/replay.js";
import { factStatements, observeAgain } from "./observe.js";
import type { Write } from "./write.js";

/** All that one sending of a run tells the catalog. */
interface Report {
  runNo: number;
  source: string;
  at: Instant;
  complete: boolean;
  force: boolean;
  remarks: Remark[];
  facts: Map<number, FactClaim[]>;
  /** Entries about which something stored was corrected, so that their history cannot just be continued. */
  corrected: Set<number>;
}

/** Stores what a run observed and updates the entries concerned. Gives whether any observation was new. */
export async function recordObservations(write: Write, report: Report): Promise<boolean> {
  const { workspace } = write;
  const { source, at, complete, corrected } = report;
  const facts = new Map(
    [...report.facts].map(([no, claims]) => [no, factStatements(workspace.numbered(no), claims, source)]),
  );
  const listed = descriptionsOf(report, facts);
  const stored = await storeListings(write, report, listed);

  const known = complete ? workspace.catalog.ofSource(source) : [];
  const numbers = new Set([...listed.keys(), ...facts.keys(), ...corrected, ...known.map(({ no }) => no)]);
  await workspace.load(numbers);
  const entries = [...numbers].map((no) => workspace.numbered(no));
  const claimed = (): OpenEntry[] =>
    entries.filter(
      ({ kind, ledger }) => kind === "ASSET" && isClaimedBy(ledger.observed.claims[ROOT], source),
    );
  const before = claimed();

  const outdated = entries.filter((entry) => {
    const description = listed.get(entry.no) ?? (complete ? {} : undefined);
    const statements: Statement[] = [
      ...(description ? [{ at, source, kind: "listing", complete, description } as const] : []),
      ...(facts.get(entry.no) ?? []),
    ];
    entry.addSource(source);
    markDrafts(write, entry, statements);
    return corrected.has(entry.no) || !changesNothing(entry.ledger.observed, statements);
  });
  await observeAgain(write, outdated);

  if (complete && !report.force)
    workspace.problems.push(...tooManyRemoved(before, new Set(claimed()), source));
  return stored;
}

function descriptionsOf(
  { remarks, complete }: Report,
  facts: Map<number, Statement[]>,
): Map<number, Description> {
  const listed = new Map<number, Description>();
  const descriptionOf = (no: number): Description => remember(listed, no, () => ({}));
  for (const { entry, item, patch } of remarks) {
    const description = descriptionOf(entry.no);
    description[item] = { ...description[item], ...patch };
    if (patch) entry.named.set(item, { redeclared: false });
  }
  // A run cannot have left out what it has results for.
  for (const [no, statements] of complete ? facts : []) {
    for (const [item] of statements.flatMap(({ description }) => itemsOf(description)))
      descriptionOf(no)[item] ??= {};
  }
  return listed;
}

/** A complete sending replaces what the run said before. Any other adds to it. */
async function storeListings(
  { sql }: Write,
  report: Report,
  listed: Map<number, Description>,
): Promise<boolean> {
  const { runNo, at, complete, corrected } = report;
  if (listed.size === 0 && !complete) return false;
  const fresh = new Map(listed);
  const obsolete: { entryNo: number; at: Instant }[] = [];
  for (const earlier of await observationsInRun(sql, runNo, complete ? null : [...listed.keys()])) {
    const { entryNo } = earlier;
    const now = earlier.at === at ? listed.get(entryNo) : undefined;
    if (!now && !complete) continue;
    const body = now && (complete ? now : overlaid(earlier.body, now));
    if (isDeepStrictEqual(body, earlier.body)) {
      fresh.delete(entryNo);
      continue;
    }
    if (body) fresh.set(entryNo, body);
    obsolete.push({ entryNo, at: earlier.at });
    corrected.add(entryNo);
  }
  await replaceObservations(sql, { runNo, at, obsolete, fresh });
  return fresh.size + obsolete.length > 0;
}

function overlaid(earlier: Description, later: Description): Description {
  const merged = { ...earlier };
  for (const [item, patch] of itemsOf(later)) merged[item] = { ...earlier[item], ...patch };
  return merged;
}

function markDrafts({ workspace, now }: Write, entry: OpenEntry, statements: Statement[]): void {
  const asDraft = workspace.catalog.settingsAt(now).newChecks === "DRAFT";
  for (const [item] of statements.flatMap(({ description }) => itemsOf(description))) {
    if (isCheck(item) && !entry.exists(item)) entry.ledger.drafts[item] = asDraft || undefined;
  }
}

function tooManyRemoved(before: OpenEntry[], after: Set<OpenEntry>, source: string): Problem[] {
  const removed = before.filter((entry) => !after.has(entry));
  if (removed.length * 2 <= before.length) return [];
  const message =
    `this complete run would remove ${removed.length} of the ${before.length} assets of the source "${source}", ` +
    `such as "${removed[0]?.id}"; give it a source of its own, or set force if they are gone`;
  return [{ path: "force", message }];
}
