import type { AssetInput, CheckInput } from "../../model/input/catalog.js";
import { DAY, type Instant } from "../../model/time.js";
import type { Writer } from "../../ingest/writer.js";
import { ASSETS } from "./assets.js";
import type { DemoAsset, DemoCheck } from "./blueprint.js";
import { GROUPS } from "./groups.js";
import { demoRuns } from "./runs.js";
import { DAYS } from "./story.js";

/** Writes the demo estate as its owners would have: the catalog first, then a run every night until `now`. */
export async function loadDemo(writer: Writer, now: Instant): Promise<void> {
  const catalog = { assets: ASSETS.map(declaredAsset), groups: GROUPS };
  await writer.applyCatalog(catalog, { effectiveAt: now - DAYS * DAY });
  for (const run of demoRuns(now)) await writer.recordRun(run, {});
}

function declaredAsset({ rows, columns, checks, ...asset }: DemoAsset): AssetInput {
  return {
    ...asset,
    attributes: columns?.map((column) => ({ ...column, checks: column.checks?.map(declaredCheck) })),
    checks: checks?.map(declaredCheck),
  };
}

function declaredCheck({ failing, episodes, ...check }: DemoCheck): CheckInput {
  return check;
}
