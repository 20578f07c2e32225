import { isPastOrPresentId } from "../../model/catalog/catalog-history.js";
import { type Description, type Fields, itemsOf, listIn, without } from "../../model/catalog/fields.js";
import { joinMutes } from "../../model/catalog/mute.js";
import { type Timeline, versionAt } from "../../model/catalog/timeline.js";
import { distinct, isPresent, required } from "../../model/collections.js";
import { BEGINNING, END_OF_TIME } from "../../model/time.js";
import { saveFingerprints } from "../../store/queries/fingerprints.js";
import { entriesMentioning, moveFacts } from "../../store/queries/merge.js";
import { replaceBodies, sourceValuesOf } from "../../store/queries/source-values.js";
import { laidOver } from "../catalog/declare.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import type { Write } from "../write.js";
import { mergeListings } from "./merge-listings.js";
import { Renumbering } from "./renumbering.js";

/** Makes all that was ever said of one asset, or that links to it, the other's. Saving then derives the rest. */
export async function mergeAssets(write: Write, source: OpenEntry, target: OpenEntry): Promise<void> {
  const { sql, workspace } = write;
  const linking = distinct([target.no, ...(await entriesMentioning(sql, source.no))]).filter(
    (no) => no !== source.no,
  );
  await workspace.load(linking);
  const others = linking.map((no) => workspace.numbered(no));
  await workspace.loadWhole([source, ...others]);
  const renumbering = new Renumbering(source, target);

  const fingerprints = source.fingerprints.all.map((one) => renumbering.fingerprint(one));
  await saveFingerprints(
    sql,
    fingerprints.map((after) => ({ assetNo: target.no, before: undefined, after })),
  );
  target.fingerprints.append(fingerprints);
  await moveFacts(sql, { ...renumbering, from: source.no, to: target.no });
  await relink(write, others, renumbering);
  await mergeListings(sql, renumbering);
  mergeDeclarations(renumbering);
  mergeMutes(renumbering);

  for (const name of source.head.sources ?? []) target.changedBy(name);
  const formerIds = (source.head.aliases ?? []).filter(isPastOrPresentId);
  target.head.aliases = [...(target.head.aliases ?? []), ...formerIds];
  Object.assign(source.head, { aliases: [], sources: [] });
  for (const entry of [source, ...others]) entry.dirty = true;
  for (const { no } of [source, target])
    workspace.reassigned.set(no, { first: BEGINNING, last: END_OF_TIME });
}

async function relink({ sql }: Write, entries: OpenEntry[], renumbering: Renumbering): Promise<void> {
  const { source, target } = renumbering;
  const members = new Set(
    entries
      .filter(({ head }) => listIn(head.versions.at(-1) as Fields | undefined, "assets").includes(target.no))
      .map(({ no }) => no),
  );
  const relinked = <Linking extends Fields>(fields: Linking, owner: number): Linking => {
    // To have taken the source out of a group must not take the target out too.
    const removeAssets = listIn(fields, "removeAssets").filter((no) => no !== source.no);
    return renumbering.links(
      fields.removeAssets && members.has(owner) ? { ...fields, removeAssets } : fields,
      owner,
    );
  };
  for (const { no, declarations } of entries) {
    for (const [item, timeline] of itemsOf(declarations.timelines)) {
      declarations.timelines[item] = timeline.map((version) => relinked(version, no));
    }
  }
  const listings = (
    await sourceValuesOf(
      sql,
      entries.map(({ no }) => no),
    )
  ).filter(({ kind }) => kind !== "FACTS");
  await replaceBodies(
    sql,
    listings.map((value) => {
      const items = itemsOf(value.body as Description).map(
        ([item, fields]) => [item, relinked(fields, value.entryNo)] as const,
      );
      return { ...value, body: Object.fromEntries(items) };
    }),
  );
}

function mergeDeclarations(renumbering: Renumbering): void {
  const { source, target } = renumbering;
  // The declaration that created either one holds for all of the past, which is now that of both.
  const born = Math.min(...[source, target].map(({ head }) => head.versions[0]?.from ?? Infinity));
  const backdated = ({ declarations }: OpenEntry, timeline: Timeline<Fields> = []): Timeline<Fields> =>
    timeline.map((version) =>
      version.from === declarations.foundedAt ? { ...version, from: born } : version,
    );
  const sources = new Map(
    source.items().map(([item, { versions }]) => [renumbering.item(item), { item, versions }]),
  );
  const { timelines, mentioned, drafts } = target.declarations;

  for (const [item, { versions: targetVersions }] of target.items()) {
    const own = sources.get(item);
    const declared =
      own && source.declarations.timelines[own.item]?.map((one) => renumbering.links(one, target.no));
    const merged = laidOver(backdated(target, timelines[item]), backdated(source, declared));
    const sides = [targetVersions, own?.versions ?? []];
    if (merged.length > 0)
      timelines[item] = merged.map((version, index) => unlessEitherLives(version, merged[index + 1], sides));
    if (!own) continue;
    const times = [mentioned[item], source.declarations.mentioned[own.item]].filter(isPresent);
    if (times.length > 0) mentioned[item] = Math.min(...times);
    // A check that was active on either side must not become a draft.
    if (!source.declarations.drafts[own.item] && own.versions.length > 0) delete drafts[item];
    else if (targetVersions.length === 0) drafts[item] = true;
  }
  if ([source, target].some(({ declarations }) => declarations.foundedAt !== undefined))
    target.declarations.foundedAt = born;
  Object.assign(source.declarations, { timelines: {}, mentioned: {}, drafts: {}, foundedAt: undefined });
}

function mergeMutes({ source, target, checks }: Renumbering): void {
  source.contents.checks.forEach((check, no) => {
    const joined = required(target.contents.checks[checks[no] ?? -1], "a check");
    [joined.mutes, check.mutes] = [joinMutes(joined.mutes, check.mutes), undefined];
  });
}

/** That one of the two was removed says nothing of the other. */
function unlessEitherLives(
  version: Timeline<Fields>[number],
  next: { from: number } | undefined,
  sides: Timeline<unknown>[],
): Timeline<Fields>[number] {
  const lives = sides.some((versions) => {
    const last = versionAt(versions, (next?.from ?? Infinity) - 1);
    return last !== undefined && !last.removed;
  });
  return version.removed && lives ? { ...without(version, "removed"), from: version.from } : version;
}
