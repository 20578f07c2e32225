import type { Problem } from "../model/errors.js";
import type { ValidCatalog } from "../model/input/catalog.js";
import { formatInstant, type Instant } from "../model/time.js";
import { declaredChanges } from "./audit/catalog-changes.js";
import { reviewAlertRules } from "./catalog/alert-rules.js";
import { declare } from "./catalog/declare.js";
import { patchesOf, type CatalogPatch } from "./catalog/patches.js";
import { patternWarnings } from "./catalog/pattern-warnings.js";
import { ROOT } from "../model/catalog/fields.js";
import { brokenRules, takenAliases } from "./catalog/rules.js";
import { takenUrns, urnTargetsIn } from "./catalog/urns.js";
import { refresh } from "./refresh.js";
import { receiptOf, type Write, type Written } from "./write.js";

export async function applyCatalog(write: Write, input: ValidCatalog, givenTime?: Instant): Promise<Written> {
  const { workspace, now } = write;
  const effectiveAt = Math.min(givenTime ?? now, now);
  if (givenTime !== undefined && givenTime > now) {
    workspace.problems.push({ path: "effectiveAt", message: "is in the future; leave it out to mean now" });
  }
  const patches = await patchesOf(workspace, input, "", await urnTargetsIn(workspace, input));
  const declaring = patches.filter(({ fields }) => fields);
  const unknown = patches.filter(({ entry, item, fields }) => !fields && !entry.exists(item));
  await workspace.loadWhole([...declaring, ...unknown].map(({ entry }) => entry));
  const warnings = [
    ...declaring.flatMap((patch) => record(write, patch, effectiveAt)),
    ...unknown.flatMap((patch) => createEmpty(patch, effectiveAt)),
  ];
  const { history, counts, changed } = await workspace.save();
  const problems = [...takenAliases(patches, history), ...brokenRules(patches, history, [effectiveAt, now])];
  for (const problem of problems) workspace.problems.push(problem);
  await refresh(write, new Map());
  const ruleWarnings = await reviewAlertRules(write, patches, history);
  return {
    receipt: receiptOf(counts, {
      catalog: counts,
      warnings: warnings.concat(takenUrns(workspace), patternWarnings(patches, history), ruleWarnings),
    }),
    changed,
    changes: await declaredChanges(workspace, history, effectiveAt),
  };
}

function record(
  { workspace }: Write,
  { entry, item, path, fields = {} }: CatalogPatch,
  effectiveAt: Instant,
): Problem[] {
  const { declarations } = entry;
  if (fields.removed && !entry.exists(item) && !declarations.timelines[item]) {
    entry.named.set(item, { redeclared: false });
    return [{ path, message: "is not known, so there was nothing to remove" }];
  }
  const { declaredBefore } = entry.named.get(item) ?? {
    declaredBefore: declarations.timelines[item]?.at(-1),
  };
  const declaration = declare((declarations.timelines[item] ??= []), fields, effectiveAt);
  const redeclared = declaration.outcome === "changed" || entry.named.get(item)?.redeclared === true;
  entry.named.set(item, { redeclared, declaredBefore });
  entry.dirty ||= redeclared;
  if (!entry.exists(ROOT)) declarations.foundedAt = effectiveAt;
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
function createEmpty({ entry, item, path }: CatalogPatch, effectiveAt: Instant): Problem[] {
  const { timelines, mentioned } = entry.declarations;
  if (timelines[item] || mentioned[item] !== undefined) return [];
  mentioned[item] = effectiveAt;
  entry.dirty = true;
  const name = item === ROOT ? entry.id : entry.contents.attributes[Number(item.slice(1))]?.name;
  return [{ path, message: `"${name}" was not known, so it was created empty; check its spelling` }];
}
