import { remember } from "../collections.js";
import type { Asset, Group, Pipeline } from "../subjects.js";
import type { Instant } from "../time.js";
import type { AssetEntry, GroupEntry, PipelineEntry } from "./entry.js";
import { type Timeline, type Version, versionAt } from "./timeline.js";

/**
 * Makes the subject that an entry was at a time, once for each of its versions.
 * Before the entry was born it is seen as it was first described: a new entry has no past to protect.
 */
function subjectMaker<Entry extends { head: { versions: Timeline<unknown> } }, Subject extends object>(
  make: (entry: Entry, version: Entry["head"]["versions"][number], born: Instant) => Subject,
): (entry: Entry, at: Instant) => Subject | undefined {
  const made = new WeakMap<Version<unknown>, Subject>();
  return (entry, at) => {
    const [first] = entry.head.versions;
    if (!first) return undefined;
    const version = versionAt(entry.head.versions, at) ?? first;
    return remember(made, version, () => make(entry, version, first.from));
  };
}

export const assetAt = subjectMaker<AssetEntry, Asset>(({ no, id }, version, born) => ({
  subjectKind: "ASSET",
  uid: String(no),
  no,
  id,
  name: version.name ?? id,
  born,
  kind: version.kind ?? "TABLE",
  owner: version.owner ?? null,
  filePath: version.filePath ?? null,
  declaredCriticality: version.criticality ?? null,
  usage: version.usage ?? null,
  staleAfterHours: version.staleAfterHours ?? null,
  target: version.target ?? null,
  properties: version.properties ?? {},
  upstream: version.upstream ?? [],
  dimensional: version,
  removed: version.removed ?? false,
}));

export const groupAt = subjectMaker<GroupEntry, Group>(({ no, id, kind }, version, born) => ({
  subjectKind: kind,
  uid: String(no),
  no,
  id,
  name: version.name ?? id,
  born,
  owner: version.owner ?? null,
  parent: version.parent ?? null,
  assets: version.assets ?? [],
  declaredAssets: version.declaredAssets ?? [],
  select: version.select ?? [],
  attributes: version.attributes ?? [],
  weightModifier: version.weightModifier ?? 0,
  target: version.target ?? null,
  dimensional: version,
  properties: version.properties ?? {},
  removed: version.removed ?? false,
}));

const PIPELINE_DEFAULTS = {
  profile: "BALANCED",
  intervalSeconds: null,
  failureWindow: 20,
  failedRunCap: 40,
  maxVariation: 0.5,
} as const;

export const pipelineAt = subjectMaker<PipelineEntry, Pipeline>(({ no, id }, version, born) => ({
  subjectKind: "PIPELINE",
  uid: String(no),
  no,
  id,
  name: id,
  born,
  removed: false,
  inputs: [],
  outputs: [],
  ...PIPELINE_DEFAULTS,
  ...version,
}));
