import type { Problem } from "../model/errors.js";
import type { ValidCatalog } from "../model/input/catalog.js";
import { formatInstant, type Instant } from "../model/time.js";
import { declaredChanges } from "./audit/catalog-changes.js";
import { reviewAlertRules } from "./catalog/alert-rules.js";
import { declare } from "./catalog/declare.js";
import { describe, type Remark } from "./catalog/describe.js";
import { ROOT } from "./catalog/ledger.js";
import { brokenRules, takenAliases } from "./catalog/rules.js";
import { refresh } from "./refresh.js";
import { receiptOf, type Write, type Written } from "./write.js";

export async function applyCatalog(write: Write, input: ValidCatalog, givenTime?: Instant): Promise<Written> {
  const { workspace, now } = write;
  const effectiveAt = Math.min(givenTime ?? now, now);
  if (givenTime !== undefined && givenTime > now) {
    workspace.problems.push({ path: "effectiveAt", message: "is in the future; leave it out to mean now" });
  }
  const remarks = await describe(workspace, input, "");
  const warnings = [
    ...remarks.filter(({ patch }) => patch).flatMap((remark) => record(write, remark, effectiveAt)),
    ...remarks.filter(({ patch }) => !patch).flatMap((remark) => createIfUnknown(remark, effectiveAt)),
  ];
  const { catalog, counts, changed } = await workspace.save();
  const problems = [...takenAliases(remarks, catalog), ...brokenRules(remarks, catalog, [effectiveAt, now])];
  for (const problem of problems) workspace.problems.push(problem);
  await refresh(write, new Map());
  const doubts = await reviewAlertRules(write, remarks, catalog);
  return {
    receipt: receiptOf(counts, { catalog: counts, warnings: warnings.concat(doubts) }),
    changed: changed.length > 0,
    changes: await declaredChanges(workspace, catalog, effectiveAt),
  };
}

function record(
  { workspace }: Write,
  { entry, item, path, patch = {} }: Remark,
  effectiveAt: Instant,
): Problem[] {
  const { ledger } = entry;
  if (patch.removed && !entry.exists(item) && !ledger.declared[item]) {
    entry.named.set(item, { redeclared: false });
    return [{ path, message: "is not known, so there was nothing to remove" }];
  }
  const { declaredBefore } = entry.named.get(item) ?? { declaredBefore: ledger.declared[item]?.at(-1) };
  const declaration = declare((ledger.declared[item] ??= []), patch, effectiveAt);
  const redeclared = declaration.outcome === "changed" || entry.named.get(item)?.redeclared === true;
  entry.named.set(item, { redeclared, declaredBefore });
  entry.dirty ||= redeclared;
  if (!entry.exists(ROOT)) ledger.foundedAt = effectiveAt;
  if (declaration.outcome === "too early") {
    const lastChange = formatInstant(declaration.lastChange);
    workspace.problems.push({
      path,
      message: `was last changed at ${lastChange}, and its past cannot be rewritten; give an effectiveAt from then on`,
    });
  }
  return [];
}

/** A reference may come before the run that brings its asset. It may also be a typing error, hence the warning. */
function createIfUnknown({ entry, item, path }: Remark, effectiveAt: Instant): Problem[] {
  const { declared, mentioned } = entry.ledger;
  if (entry.exists(item) || declared[item] || mentioned[item] !== undefined) return [];
  mentioned[item] = effectiveAt;
  entry.dirty = true;
  const name = item === ROOT ? entry.id : entry.contents.attributes[Number(item.slice(1))]?.name;
  return [{ path, message: `"${name}" was not known, so it was created empty; check its spelling` }];
}
