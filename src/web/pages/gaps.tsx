import type { ReactNode } from "react";
import { groupKindOf, ORGANIZATION, selected, selecting } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Choice } from "../components/fields.js";
import { SubjectLink } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { NotFound, Page } from "../components/page.js";
import { Bar } from "../components/score.js";
import { Time } from "../components/status.js";
import { More, Table, useRows } from "../components/table.js";
import { type EvidenceGapKind, GapsDocument } from "../generated/operations.js";
import { oneOf, useAddress } from "../state/address.js";
import { useControls } from "../state/controls.js";
import * as format from "../text/format.js";
import { GAPS } from "../text/names.js";

const KINDS = Object.keys(GAPS) as EvidenceGapKind[];
const KIND_NAMES = { "": "All", ...Object.fromEntries(KINDS.map((kind) => [kind, GAPS[kind].name])) };

export function GapsPage(): ReactNode {
  const address = useAddress();
  const kind = groupKindOf(address.get("kind")) ?? oneOf(address.get("kind"), ["ASSET"]);
  const subject = kind ? { kind, id: address.get("id") ?? "" } : ORGANIZATION;
  const only = oneOf(address.get("show"), KINDS);
  const read = useRead(GapsDocument, {
    ...selecting(subject),
    ...useControls(),
    kinds: only ? [only] : KINDS,
    first: useRows(50),
  });
  const found = read.data && selected(read.data);
  const confidence = found?.score?.confidence;
  const about = found && confidence && (
    <>
      <SubjectLink subject={found} /> is {format.percent(confidence.value)} verified
      {confidence.low && ", which is too little to rely on its score"}. Each gap costs points of that
      confidence.
    </>
  );
  return (
    <Page title="What is unverified" about={about} read={read}>
      <Card
        title="Gaps, largest first"
        aside={<Choice label="Kind" param="show" value={only} options={KIND_NAMES} />}
      >
        <Loaded read={read}>
          {() => {
            if (!found) return <NotFound what="subject" />;
            const { nodes, totalCount } = confidence?.gaps ?? { nodes: [], totalCount: 0 };
            return (
              <>
                <Table
                  label="Gaps"
                  rows={nodes}
                  empty={
                    confidence
                      ? `There is no gap${only ? " of this kind" : ": every check has a recent result"}.`
                      : "There is no asset to verify yet."
                  }
                  columns={[
                    {
                      title: "Where",
                      style: "wide",
                      cell: ({ subject, label }) => <SubjectLink subject={subject} label={label} />,
                    },
                    { title: "Gap", cell: ({ kind }) => <span className="tag">{GAPS[kind].name}</span> },
                    { title: "What to do", style: "optional", cell: ({ kind }) => GAPS[kind].remedy },
                    { title: "Since", style: "optional", cell: ({ since }) => <Time at={since} /> },
                    {
                      title: "Owner",
                      style: "optional",
                      cell: ({ asset }) => <bdi className="quiet">{asset?.effectiveOwner ?? "No owner"}</bdi>,
                    },
                    {
                      title: "Points",
                      style: "figure",
                      cell: ({ points }) => (
                        <span className="with-bar">
                          <Bar value={(100 * points) / (nodes[0]?.points ?? 1)} tone="unverified" />
                          {format.points(points)}
                        </span>
                      ),
                    },
                  ]}
                />
                <More shown={nodes.length} total={totalCount} />
              </>
            );
          }}
        </Loaded>
      </Card>
    </Page>
  );
}
