import type { Writer } from "../../ingest/writer.js";
import type { AssetInput, AttributeInput, CheckInput } from "../../model/input/catalog.js";
import { DAY, formatInstant, type Instant } from "../../model/time.js";
import { ASSETS } from "./assets.js";
import type { DemoAsset, DemoCheck, DemoColumn } from "./definitions.js";
import { GROUPS } from "./groups.js";
import { PIPELINES } from "./pipelines.js";
import { demoRuns, nightOf } from "./runs.js";
import { ALERT_RULES, DEFINITIONS, SETTINGS } from "./settings.js";
import { DAYS, MUTE, TRIAGES } from "./incidents.js";

/** Writes the demo as its owners would have: the catalog, the nightly runs until `now`, their triage and a mute. */
export async function loadDemo(writer: Writer, now: Instant, stopping?: AbortSignal): Promise<void> {
  const catalog = {
    settings: SETTINGS,
    assets: ASSETS.map(declaredAsset),
    groups: GROUPS,
    pipelines: PIPELINES,
    definitions: DEFINITIONS,
    alertRules: ALERT_RULES,
  };
  await writer.applyCatalog(catalog, { effectiveAt: nightOf(DAYS, now) });
  for (const run of demoRuns(now)) {
    if (stopping?.aborted) return;
    await writer.recordRun(run, {});
  }
  for (const { check, daysAgo, ...triage } of TRIAGES) {
    await writer.triageIssue({ id: `${check}@${formatInstant(nightOf(daysAgo, now))}`, ...triage });
  }
  await writer.muteCheck({ id: MUTE.id, reason: MUTE.reason, until: now + MUTE.days * DAY });
}

function declaredAsset({ rows, lastChecked, columns, checks, ...asset }: DemoAsset): AssetInput {
  const attributes = columns?.map((column) => ({
    ...declaredColumn(column),
    keys: column.keys?.map(declaredColumn),
  }));
  return { ...asset, attributes, checks: checks?.map(declaredCheck) };
}

function declaredColumn({ profile, keys, checks, ...column }: DemoColumn): Omit<AttributeInput, "keys"> {
  return { ...column, checks: checks?.map(declaredCheck) };
}

function declaredCheck({
  failing,
  incidents,
  segments,
  arguments: _arguments,
  ...check
}: DemoCheck): CheckInput {
  return check;
}
