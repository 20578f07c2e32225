import { groupBy } from "../../model/collections.js";
import { fold, nestedId } from "../../model/ids.js";
import type { GroupInput } from "../../model/input/catalog.js";
import type { GroupKind } from "../../model/vocabulary.js";
import { distinctIds } from "../values.js";
import { documentedColumns } from "./assets.js";
import { metaOf, ownerNamed, tagsOf } from "./meta.js";
import type { Project, ProjectAsset } from "./project.js";

interface Membership {
  kind: GroupKind;
  id: string;
  asset?: string;
  attribute?: string;
}

export function describeGroups(assets: readonly ProjectAsset[], { manifest }: Project): GroupInput[] {
  const memberships = assets.flatMap(membershipsOf).filter(({ id }) => id.trim() !== "");
  return [...groupBy(memberships, ({ kind, id }) => `${kind} ${fold(id)}`).values()].flatMap((members) =>
    members.slice(0, 1).map(({ kind, id }) => ({
      kind,
      id,
      owner: kind === "DOMAIN" ? ownerNamed(manifest.groupOwners.get(id)) : undefined,
      assets: distinctIds(members.flatMap(({ asset }) => asset ?? [])),
      attributes:
        kind === "TAG" ? distinctIds(members.flatMap(({ attribute }) => attribute ?? [])) : undefined,
    })),
  );
}

function membershipsOf({ id: asset, database, main, nodes }: ProjectAsset): Membership[] {
  const joins = (kind: GroupKind, ids: (string | null | undefined)[]): Membership[] =>
    ids.flatMap((id) => (id ? [{ kind, id, asset }] : []));
  const columnTags = nodes.flatMap(documentedColumns).flatMap(({ name, column }) =>
    tagsOf(column).map((id): Membership => ({
      kind: "TAG",
      id,
      attribute: nestedId(asset, { attribute: name }),
    })),
  );
  return [
    ...joins("DATASTORE", [database]),
    ...joins("DOMAIN", [main.group ?? main.config?.group, ...(metaOf(main).domain ?? [])]),
    ...joins("TAG", nodes.flatMap(tagsOf)),
    ...columnTags,
  ];
}
