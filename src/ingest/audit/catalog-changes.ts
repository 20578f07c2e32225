import type { CatalogHistory } from "../../model/catalog/catalog-history.js";
import type { Instant } from "../../model/time.js";
import type { AuditAction } from "../../store/entities/audit.js";
import type { AuditPlace, Change } from "../../store/queries/audit.js";
import { type Fields, isCheck, type Item, ROOT } from "../../model/catalog/fields.js";
import type { OpenEntry, Revised } from "../catalog/open-entry.js";
import type { Workspace } from "../catalog/workspace.js";
import { type Difference, differenceAt, firstDifference } from "./difference.js";
import { assetsBehind, readable } from "./readable.js";

interface Draft extends Change {
  before: Fields | null;
  after: Fields;
}

/** What a declaration changed. `history` is the one that the workspace saved. */
export function declaredChanges(
  workspace: Workspace,
  history: CatalogHistory,
  at: Instant,
): Promise<Change[]> {
  return changesIn(workspace, history, (entry) => {
    const [first] = entry.revised;
    if (entry.kind === "SETTINGS" || entry.kind === "DEFINITION") return ruleChanges(entry);
    if (entry.kind === "ALERT_RULE") return alertRuleChanges(entry, at);
    if (first?.item === ROOT && first.before.length === 0) return [creation(entry, first, at)];
    return entry.revised.flatMap((revised) => {
      const { item, before, after } = revised;
      if (before.length === 0) return creation(entry, revised, at);
      // To declare the value that runs observe changes nothing yet, but it holds that value against later runs.
      const difference = firstDifference(before, after) ?? pinned(entry, item, at);
      return draftsOf("DECLARED", placeOf(entry, item), difference);
    });
  });
}

/** What a run changed about items that were known before it. */
export async function observedChanges(workspace: Workspace, history: CatalogHistory): Promise<Change[]> {
  const changes = await changesIn(workspace, history, (entry) =>
    entry.revised.flatMap(({ item, before, after }) => {
      const difference = before.length > 0 ? firstDifference(before, after) : undefined;
      return isFirstReport(difference) ? [] : draftsOf("OBSERVED", placeOf(entry, item), difference);
    }),
  );
  return [...renamesIn(workspace), ...changes];
}

/** The assets that a run, or its retraction, has moved. */
export function renamesIn(workspace: Workspace): Change[] {
  return workspace.dirty().flatMap(({ no: entryNo, id, renamedFrom }): Change[] =>
    renamedFrom
      ? [
          {
            action: "RENAMED",
            entryNo,
            effectiveAt: workspace.now,
            before: { id: renamedFrom },
            after: { id },
          },
        ]
      : [],
  );
}

export function placeOf({ no: entryNo, contents }: OpenEntry, item: Item): AuditPlace {
  if (item === ROOT) return { entryNo };
  const no = Number(item.slice(1));
  const checkNo = isCheck(item) ? no : undefined;
  const attributeNo = isCheck(item) ? contents.checks[no]?.attribute : no;
  return { entryNo, columnNo: contents.attributes[attributeNo ?? -1]?.parent, attributeNo, checkNo };
}

async function changesIn(
  workspace: Workspace,
  history: CatalogHistory,
  draft: (entry: OpenEntry) => Draft[],
): Promise<Change[]> {
  const drafts = workspace.revised().flatMap(draft);
  await workspace.load(drafts.flatMap(({ before, after }) => [before, after].flatMap(assetsBehind)));
  return drafts.map(({ before, after, ...change }) => ({
    ...change,
    before: before && readable(before, history, workspace),
    after: readable(after, history, workspace),
  }));
}

function draftsOf(action: AuditAction, place: AuditPlace, difference: Difference | undefined): Draft[] {
  return difference ? [{ action, ...place, ...difference }] : [];
}

/** A new asset is one change, with counts in place of all that it holds. */
function creation(entry: OpenEntry, { item, after }: Revised, effectiveAt: Instant): Draft {
  const fields = differenceAt(effectiveAt, {}, after.at(-1))?.after ?? {};
  if (item === ROOT && entry.kind === "ASSET") {
    fields.checkCount = entry.revised.filter((inner) => isCheck(inner.item)).length;
    fields.attributeCount = entry.revised.length - fields.checkCount - 1;
  }
  return { action: "CREATED", ...placeOf(entry, item), effectiveAt, before: null, after: fields };
}

/** Settings and definitions have defaults, so their first declaration is a change like any other. */
function ruleChanges({ kind, id, revised }: OpenEntry): Draft[] {
  return revised.flatMap(({ before, after }) => {
    const difference = firstDifference(before, after);
    if (kind === "SETTINGS") return draftsOf("SETTINGS_CHANGED", {}, difference);
    if (difference?.after.measures === undefined) return [];
    const [was, is] = [difference.before.measures ?? [], difference.after.measures];
    if ([was, is].flat().length === 0) return [];
    return draftsOf(
      "DEFINITION_CHANGED",
      {},
      { ...difference, before: { subjectKind: id, measures: was }, after: { subjectKind: id, measures: is } },
    );
  });
}

function alertRuleChanges({ id, revised }: OpenEntry, at: Instant): Draft[] {
  return revised.flatMap(({ before, after }) =>
    draftsOf("ALERT_RULE_CHANGED", {}, differenceAt(at, before.at(-1), after.at(-1))).map((draft) => ({
      ...draft,
      before: before.length === 0 ? null : { alertRule: id, ...draft.before },
      after: { alertRule: id, ...draft.after },
    })),
  );
}

function pinned({ named, declarations }: OpenEntry, item: Item, at: Instant): Difference | undefined {
  const naming = named.get(item);
  if (!naming?.redeclared) return undefined;
  return differenceAt(at, naming.declaredBefore, declarations.timelines[item]?.at(-1));
}

/** Every declared check gains a source with its first result, and to log that would be to log each check twice. */
function isFirstReport(difference: Difference | undefined): boolean {
  return difference?.before.source === null && Object.keys(difference.before).length === 1;
}
