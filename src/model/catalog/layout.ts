import { traitsOf } from "../check-types.js";
import { encodePart } from "../ids.js";
import type { Asset, Attribute, Check, SubjectPath } from "../subjects.js";
import type { Instant } from "../time.js";
import type { Contents } from "./entry.js";
import { type CheckMute, muteAt } from "./mute.js";
import { DEFAULT_THRESHOLD, DEFAULT_WEIGHT } from "./settings.js";
import { versionAt } from "./timeline.js";

/** An asset's attributes and checks at one time. */
export interface Layout {
  asset: Asset;
  /** The top-level attributes that are not removed, in the order they were first named. */
  attributes: Attribute[];
  /** The checks of the asset and of its attributes, in every state. */
  checks: Check[];
  /** These two also hold what is removed. */
  attributeByNo: (Attribute | undefined)[];
  checkByNo: (Check | undefined)[];
}

const NO_PROPERTIES = {};
const NO_MUTES: CheckMute[] = [];
const NO_ASSETS: number[] = [];

export function layoutAt(asset: Asset, contents: Contents, time: Instant): Layout {
  const at = Math.max(time, asset.born);
  const assetId = encodePart(asset.id);
  const layout: Layout = { asset, attributes: [], checks: [], attributeByNo: [], checkByNo: [] };
  const attributeNumbered = (no: number | undefined): Attribute | null | undefined =>
    no === undefined ? null : layout.attributeByNo[no];

  contents.attributes.forEach(({ name, formerNames, parent: parentNo, versions }, no) => {
    const version = versionAt(versions, at);
    const parent = attributeNumbered(parentNo);
    if (!version || parent === undefined) return;
    const attribute: Attribute = {
      subjectKind: "ATTRIBUTE",
      uid: `${asset.uid}#${no}`,
      id: `${parent?.id ?? assetId}#${encodePart(name)}`,
      name,
      no,
      asset,
      parent,
      formerNames,
      dataType: version.dataType ?? null,
      weight: version.weight ?? DEFAULT_WEIGHT,
      critical: version.critical ?? false,
      properties: version.properties ?? NO_PROPERTIES,
      removed: version.removed ?? parent?.removed ?? false,
      keys: [],
      checks: [],
    };
    layout.attributeByNo[no] = attribute;
    if (!attribute.removed) (parent?.keys ?? layout.attributes).push(attribute);
  });

  contents.checks.forEach(({ key, attribute: attributeNo, versions, mutes }, no) => {
    const version = versionAt(versions, at);
    const attribute = attributeNumbered(attributeNo);
    if (!version || attribute === undefined) return;
    const type = version.type ?? key;
    const traits = traitsOf(type);
    const check: Check = {
      subjectKind: "CHECK",
      uid: `${asset.uid}@${no}`,
      id: `${attribute?.id ?? assetId}@${encodePart(key)}`,
      name: version.name ?? key,
      no,
      asset,
      attribute,
      key,
      type,
      source: version.source ?? null,
      dimension: version.dimension ?? traits.dimension,
      role: version.role ?? traits.role,
      state: asset.removed || attribute?.removed ? "RETIRED" : (version.state ?? "ACTIVE"),
      mute: mutes ? muteAt(mutes, time) : null,
      mutes: mutes ?? NO_MUTES,
      skipsNulls: traits.skipsNulls,
      weight: version.weight ?? DEFAULT_WEIGHT,
      threshold: version.threshold ?? DEFAULT_THRESHOLD,
      groupBy: version.groupBy ?? null,
      alsoChecks: version.alsoChecks ?? NO_ASSETS,
      properties: version.properties ?? NO_PROPERTIES,
    };
    layout.checkByNo[no] = check;
    layout.checks.push(check);
    attribute?.checks.push(check);
  });

  return layout;
}

/** Like `layoutAt` for times that never decrease, as in a history. It makes a new layout only after a change. */
export function layoutsOf(contents: Contents): (asset: Asset, time: Instant) => Layout {
  let last: { layout: Layout; at: Instant; until?: Instant } | undefined;
  return (asset, time) => {
    const at = Math.max(time, asset.born);
    if (last?.layout.asset !== asset || at >= (last.until ??= nextChange(contents, last.at))) {
      last = { layout: layoutAt(asset, contents, at), at };
    }
    return last.layout;
  };
}

function nextChange(contents: Contents, after: Instant): Instant {
  return [...contents.attributes, ...contents.checks].reduce(
    (first, { versions }) => Math.min(first, versions.find(({ from }) => from > after)?.from ?? Infinity),
    nextMuteChange(contents, after),
  );
}

/** When a mute next starts or ends. An end needs no write, so caches have to know of it. */
export function nextMuteChange({ checks }: Contents, after: Instant): Instant {
  let first = Infinity;
  for (const check of checks) {
    for (const { since, until } of check?.mutes ?? NO_MUTES)
      if (until > after) first = Math.min(first, since > after ? since : until);
  }
  return first;
}

export function checksBeneath(attribute: Attribute): Check[] {
  return attribute.keys.length === 0
    ? attribute.checks
    : [...attribute.checks, ...attribute.keys.flatMap((key) => key.checks)];
}

export function subjectIn(layout: Layout, path: SubjectPath): Asset | Attribute | Check | undefined {
  if (path.check !== undefined) return layout.checkByNo[path.check];
  return path.attribute === undefined ? layout.asset : layout.attributeByNo[path.attribute];
}

export function checksIn(layout: Layout, path: SubjectPath): Check[] {
  const subject = subjectIn(layout, path);
  if (!subject) return [];
  if (subject.subjectKind === "ASSET") return layout.checks;
  return subject.subjectKind === "CHECK" ? [subject] : checksBeneath(subject);
}
