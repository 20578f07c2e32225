import { append, distinct, lazy, remember } from "../collections.js";
import type { Asset, Collection, Group, Pipeline, SubjectPath } from "../subjects.js";
import type { Instant } from "../time.js";
import { assetAt, groupAt, pipelineAt } from "./entry-subjects.js";
import { type Entry, isGroupEntry, parseAttributeRef } from "./entry.js";
import type { Selections } from "./selections.js";

/** What existed at one time, and its links read backwards. Each index is built when first needed. */
export class Relations {
  constructor(
    private readonly entries: readonly Entry[],
    private readonly at: Instant,
    private readonly selections: Selections,
  ) {}

  private readonly selected = new WeakMap<Group, number[]>();

  /** Filled by `CatalogAsOf`, since every roll-up starts from them. */
  readonly members = new WeakMap<Collection, readonly SubjectPath[]>();

  readonly assets = lazy(() =>
    this.existing((entry) => (entry.kind === "ASSET" ? assetAt(entry, this.at) : undefined)),
  );

  readonly groups = lazy(() =>
    this.existing((entry) => (isGroupEntry(entry) ? groupAt(entry, this.at) : undefined)),
  );

  /** Those born later too. */
  readonly scoredGroups = lazy(() =>
    this.entries
      .flatMap((entry) => (isGroupEntry(entry) && groupAt(entry, this.at)) || [])
      .filter(({ removed }) => !removed),
  );

  readonly pipelines = lazy(() =>
    this.existing((entry) => (entry.kind === "PIPELINE" ? pipelineAt(entry, this.at) : undefined)),
  );

  readonly writers = lazy(() => backwards(this.pipelines(), (pipeline) => pipeline.outputs));

  /** The assets with a check that reads, or once read, another. */
  readonly readers = lazy(() => {
    const reads = new Map(this.entries.map(({ no, head }) => [no, head.reads ?? []]));
    return backwards(this.assets(), ({ no }) => reads.get(no) ?? []);
  });

  /** The terms and tags that list one of an asset's attributes. */
  readonly attributeHolders = lazy(() =>
    backwards(this.groups(), (group) =>
      distinct(group.attributes.map((ref) => parseAttributeRef(ref).assetNo)),
    ),
  );

  readonly children = lazy(() =>
    backwards(this.groups(), (group) => (group.parent === null ? [] : [group.parent])),
  );

  readonly downstream = lazy(() => backwards(this.assets(), (asset) => asset.upstream));

  /** The groups that list or select an asset themselves. */
  readonly holders = lazy(() =>
    backwards(this.groups(), (group) =>
      this.withSelected(group, this.listedBy(group)).filter((no) => this.assets().has(no)),
    ),
  );

  /** Of several that list an asset, one that a person declared wins, and then the first by id. */
  readonly datastores = lazy(() => {
    const stores = [...this.groups().values()].filter((group) => group.subjectKind === "DATASTORE").reverse();
    const byAsset = new Map<number, Group>();
    for (const store of stores) for (const no of store.assets) byAsset.set(no, store);
    for (const store of stores) for (const no of store.declaredAssets) byAsset.set(no, store);
    return byAsset;
  });

  /** Removed assets too, but not those that another datastore has taken. */
  listedBy(group: Group): number[] {
    return group.subjectKind === "DATASTORE"
      ? group.assets.filter((no) => this.datastores().get(no)?.no === group.no)
      : group.assets;
  }

  /** Adds to a group's listed assets those that its patterns match at this time. */
  withSelected(group: Group, listed: number[]): number[] {
    if (group.select.length === 0) return listed;
    const selected = remember(this.selected, group, () =>
      distinct(group.select.flatMap((pattern) => this.matching(pattern, group))),
    );
    return listed.length === 0 ? selected : distinct([...listed, ...selected]);
  }

  matching(pattern: string, { born }: Group): number[] {
    return this.selections.matching(pattern, this.at, born).filter((no) => this.assets().has(no));
  }

  private existing<Subject extends Asset | Group | Pipeline>(
    subjectOf: (entry: Entry) => Subject | undefined,
  ): Map<number, Subject> {
    const byNo = new Map<number, Subject>();
    for (const entry of this.entries) {
      const subject = subjectOf(entry);
      if (subject && subject.born <= this.at && !subject.removed) byNo.set(subject.no, subject);
    }
    return byNo;
  }
}

function backwards<Subject>(
  subjects: Map<number, Subject>,
  targetsOf: (subject: Subject) => number[],
): Map<number, Subject[]> {
  const byTarget = new Map<number, Subject[]>();
  for (const subject of subjects.values()) for (const no of targetsOf(subject)) append(byTarget, no, subject);
  return byTarget;
}
