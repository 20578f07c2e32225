import { type Timeline, versionAt } from "../model/catalog/timeline.js";
import { compare } from "../model/collections.js";
import { andThen, type MaybePromise } from "../model/maybe-promise.js";
import type { Attribute, Subject } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import type { CheckState } from "../model/vocabulary.js";
import type { RequestLoaders } from "./request-loaders.js";

type Presence = Timeline<{ state?: CheckState }>;

/** Since when a subject has been removed or retired, by itself or with what holds it. Null if it is not now. */
export function removedAt(
  { catalog, assetSnapshots }: RequestLoaders,
  subject: Subject,
): MaybePromise<Instant | null> {
  const ofEntry = ({ no }: { no: number }): Timeline<object> =>
    catalog.history.entry(no)?.head.versions ?? [];
  if (subject.subjectKind === "ORGANIZATION") return null;
  if (subject.subjectKind !== "ATTRIBUTE" && subject.subjectKind !== "CHECK")
    return goneSince([ofEntry(subject)], catalog.at);

  return andThen(assetSnapshots.of(subject.asset.no), ({ contents }) => {
    const withHolders = (attribute: Attribute | null): Presence[] =>
      attribute
        ? [contents.attributes[attribute.no]?.versions ?? [], ...withHolders(attribute.parent)]
        : [ofEntry(subject.asset)];
    const timelines =
      subject.subjectKind === "CHECK"
        ? [contents.checks[subject.no]?.versions ?? [], ...withHolders(subject.attribute)]
        : withHolders(subject);
    return goneSince(timelines, catalog.at);
  });
}

function goneSince(timelines: Presence[], now: Instant): Instant | null {
  const isGone = (at: Instant): boolean =>
    timelines
      .map((timeline) => versionAt(timeline, at))
      .some((version) => version?.removed === true || version?.state === "RETIRED");
  const changes = timelines
    .flatMap((timeline) => timeline.map(({ from }) => from))
    .filter((from) => from <= now)
    .sort(compare);
  return changes[changes.findLastIndex((at) => !isGone(at)) + 1] ?? null;
}
