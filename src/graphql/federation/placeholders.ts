import { traitsOf } from "../../model/check-types.js";
import type { Asset, Subject, SubjectRef } from "../../model/subjects.js";
import { BEGINNING } from "../../model/time.js";

const UID = "placeholder";

const NOTHING = { uid: UID, no: -1, born: BEGINNING, properties: {}, owner: null, removed: true };

function placeholderAsset(id: string): Asset {
  return {
    ...NOTHING,
    subjectKind: "ASSET",
    id,
    name: id,
    kind: "OTHER",
    filePath: null,
    declaredCriticality: null,
    usage: null,
    staleAfterHours: null,
    target: null,
    upstream: [],
    dimensional: {},
  };
}

/**
 * Stands in for an id that another subgraph knows and Assay does not: it has no score and empty lists.
 * Answering null instead would make a gateway null that subgraph's object over a field such as `name`.
 */
export function placeholderFor({ kind, id }: SubjectRef): Subject {
  const named = { ...NOTHING, id, name: id };
  const inAsset = { ...named, asset: placeholderAsset(id), weight: 0 };
  switch (kind) {
    case "ORGANIZATION":
      return { subjectKind: kind, uid: UID, id, name: id };
    case "ASSET":
      return inAsset.asset;
    case "ATTRIBUTE":
      return {
        ...inAsset,
        subjectKind: kind,
        parent: null,
        dataType: null,
        critical: false,
        keys: [],
        checks: [],
      };
    case "CHECK":
      return {
        ...inAsset,
        ...traitsOf(""),
        subjectKind: kind,
        attribute: null,
        key: id,
        type: id,
        source: null,
        state: "RETIRED",
        mute: null,
        mutes: [],
        threshold: 0,
        groupBy: null,
        alsoChecks: [],
      };
    case "PIPELINE":
      return {
        ...named,
        subjectKind: kind,
        profile: "BALANCED",
        intervalSeconds: null,
        failureWindow: 0,
        failedRunCap: 0,
        maxVariation: 0,
        inputs: [],
        outputs: [],
      };
    default:
      return {
        ...named,
        subjectKind: kind,
        parent: null,
        assets: [],
        declaredAssets: [],
        select: [],
        attributes: [],
        weightModifier: 0,
        target: null,
        dimensional: {},
      };
  }
}

export function isPlaceholder({ uid }: Subject): boolean {
  return uid === UID;
}
