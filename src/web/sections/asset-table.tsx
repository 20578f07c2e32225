import type { ReactNode } from "react";
import type { SubjectRef } from "../api/subject.js";
import { type Read, useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Choice, TextFilter } from "../components/fields.js";
import { SubjectCell } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { CONFIDENCE_COLUMN, SCORE_COLUMN } from "../components/score-columns.js";
import { More, Table, useRows } from "../components/table.js";
import {
  type AssetFilter,
  type AssetOrder,
  AssetsDocument,
  type AssetsQuery,
} from "../generated/operations.js";
import { oneOf, useAddress } from "../state/address.js";
import { useControls } from "../state/controls.js";
import { number } from "../text/format.js";
import { inWords } from "../text/names.js";

const ORDERS: Record<AssetOrder, string> = {
  ATTENTION: "Needs attention",
  SCORE_ASC: "Lowest score",
  SCORE_DESC: "Highest score",
  ID: "Id",
};
const FILTERS: Record<string, AssetFilter> = {
  failing: { failing: true },
  poor: { bands: ["RED"] },
  fair: { bands: ["AMBER"] },
  unscored: { scored: false },
};
const FILTER_NAMES = {
  "": "All",
  failing: "With a failing check",
  poor: "Poor",
  fair: "Fair",
  unscored: "No score",
};

export function useAssets(group?: SubjectRef): Read<AssetsQuery> {
  const address = useAddress();
  const filter = {
    ...FILTERS[oneOf(address.get("show"), Object.keys(FILTERS)) ?? ""],
    search: address.get("find"),
    owner: address.get("owner"),
    inGroups: group && [group],
  };
  const orderBy = oneOf(address.get("sort"), Object.keys(ORDERS) as AssetOrder[]) ?? "ATTENTION";
  return useRead(AssetsDocument, { ...useControls(), filter, orderBy, first: useRows(25) });
}

export function AssetTable({ read }: { read: Read<AssetsQuery> }): ReactNode {
  const controls = (
    <>
      <TextFilter label="Filter by name" param="find" />
      <TextFilter label="Owner" param="owner" />
      <Choice label="Show" param="show" value={useAddress().get("show") ?? ""} options={FILTER_NAMES} />
      <Choice label="Sort by" param="sort" value={String(read.variables.orderBy)} options={ORDERS} />
    </>
  );
  return (
    <Card title="Assets" aside={controls}>
      <Loaded read={read}>
        {({ assets }) => (
          <>
            <Table
              label="Assets"
              rows={assets.nodes}
              keyOf={({ assayNodeId }) => assayNodeId}
              empty="No asset matches. Clear a filter to see more."
              columns={[
                { title: "Asset", style: "wide", cell: (asset) => <SubjectCell subject={asset} /> },
                SCORE_COLUMN,
                CONFIDENCE_COLUMN,
                {
                  title: "Failing",
                  style: "figure optional",
                  cell: ({ score }) =>
                    score &&
                    score.evidence.checks > 0 &&
                    `${score.evidence.failingChecks} of ${number(score.evidence.checks)}`,
                },
                {
                  title: "Criticality",
                  style: "figure optional",
                  cell: ({ criticality }) => Math.round(criticality),
                },
                {
                  title: "Kind",
                  style: "optional",
                  cell: ({ kind }) => <span className="quiet">{inWords(kind)}</span>,
                },
                {
                  title: "Owner",
                  style: "optional",
                  cell: ({ effectiveOwner }) => <bdi className="quiet">{effectiveOwner}</bdi>,
                },
              ]}
            />
            <More shown={assets.nodes.length} total={assets.totalCount} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
