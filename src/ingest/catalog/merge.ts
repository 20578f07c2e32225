import type { EntryKind } from "../../model/catalog/entry.js";
import { type Timeline, versionAt } from "../../model/catalog/timeline.js";
import { compare, distinct, isPresent } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import type { Properties } from "../../model/vocabulary.js";
import {
  edited,
  extend,
  type Fields,
  isCheck,
  type Item,
  type ByItem,
  type Declarations,
  normalized,
  listIn,
  ROOT,
  without,
} from "../../model/catalog/fields.js";
import { toolIdIn } from "../rename/tool-ids.js";

type Observed = ByItem<Timeline<Fields>>;

/** The first time at which anything was said of an entry. */
function bornAt({ timelines, mentioned }: Declarations, observed: Observed): Instant {
  return Math.min(
    timelines[ROOT]?.[0]?.from ?? Infinity,
    observed[ROOT]?.[0]?.from ?? Infinity,
    mentioned[ROOT] ?? Infinity,
  );
}

/** The values that hold for an item over time: the declared ones, laid over the observed. */
export function effectiveTimeline(
  declarations: Declarations,
  allObserved: Observed,
  kind: EntryKind,
  item: Item,
): Timeline<Fields> {
  const declared = (declarations.timelines[item] ?? []).map((version) =>
    version.from === declarations.foundedAt
      ? { ...version, from: bornAt(declarations, allObserved) }
      : version,
  );
  const observed = allObserved[item] ?? [];
  const earliest = item === ROOT ? undefined : observed[0] && without(observed[0], "removed");
  const times = [...declared, ...observed].map(({ from }) => from);
  const timeline: Timeline<Fields> = [];
  for (const at of distinct([...times, declarations.mentioned[item]].filter(isPresent)).sort(compare)) {
    const layers = { declared: versionAt(declared, at), observed: versionAt(observed, at) ?? earliest };
    extend(
      timeline,
      at,
      normalized({
        ...valuesOf(layers),
        ...(isCheck(item) ? stateOf(layers, declarations.drafts[item]) : presenceOf(layers)),
        ...membersOf(layers, kind),
      }),
    );
  }
  return timeline;
}

interface Layers {
  declared: Fields | undefined;
  observed: Fields | undefined;
}

function valuesOf({ declared, observed }: Layers): Fields {
  const fields = without({ ...observed, ...declared }, "from", "removed", "addAssets", "removeAssets");
  for (const name in fields) if (toolIdIn(name) !== undefined) delete fields[name];
  if (declared?.properties && observed?.properties) {
    fields.properties = { ...(observed.properties as Properties), ...(declared.properties as Properties) };
  }
  // Declaring one more alias must not cut off a tool that reports under its own.
  if (declared?.aliases)
    fields.aliases = edited(listIn(declared, "aliases"), listIn(observed, "aliases"), []);
  return fields;
}

function presenceOf({ declared, observed }: Layers): Fields {
  return (declared ?? observed)?.removed ? { removed: true } : {};
}

/** A declared weight does not keep alive a check that its tool dropped; a declared state does. */
function stateOf({ declared, observed }: Layers, isDraft = false): Fields {
  if (declared?.state) return {};
  if (observed?.removed) return { state: "RETIRED" };
  return isDraft && !declared && !observed?.state ? { state: "DRAFT" } : {};
}

function membersOf({ declared, observed }: Layers, kind: EntryKind): Fields {
  if (!declared?.assets && !declared?.addAssets && !declared?.removeAssets) return {};
  const added = listIn(declared, "addAssets");
  const listed = listIn(declared.assets ? declared : observed, "assets");
  return {
    assets: edited(listed, added, listIn(declared, "removeAssets")),
    ...(kind === "DATASTORE" && { declaredAssets: declared.assets ?? added }),
  };
}
