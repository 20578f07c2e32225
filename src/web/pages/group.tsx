import type { ReactNode } from "react";
import { groupKindOf, type SubjectRef } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Link, SubjectLinks } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { NotFound, Page } from "../components/page.js";
import { More, useRows } from "../components/table.js";
import { GroupDocument } from "../generated/operations.js";
import { AssetTable, useAssets } from "../sections/asset-table.js";
import { Changes } from "../sections/changes.js";
import { Dimensions } from "../sections/dimensions.js";
import { FixFirst } from "../sections/fix-first.js";
import { GroupTable } from "../sections/group-table.js";
import { Headline } from "../sections/headline.js";
import { TestHealth } from "../sections/test-health.js";
import { Trend } from "../sections/trend.js";
import { useAddress } from "../state/address.js";
import { useControls } from "../state/controls.js";
import { count, day } from "../text/format.js";
import { inWords } from "../text/names.js";

export function GroupPage(): ReactNode {
  const address = useAddress();
  const subject = { kind: groupKindOf(address.get("kind")) ?? "DOMAIN", id: address.get("id") ?? "" };
  const read = useRead(GroupDocument, { ...useControls(), ...subject, first: useRows(10, "children") });
  const group = read.data?.group;
  const kind = (
    <>
      {inWords(subject.kind)}
      {!!group?.parentsAt.length && (
        <>
          {" "}
          in <SubjectLinks subjects={group.parentsAt} />
        </>
      )}
    </>
  );
  const about = group && (
    <>
      {group.removedAt && `Removed on ${day(group.removedAt)} · `}
      {group.owner ? (
        <>
          Owned by <bdi>{group.owner}</bdi>
        </>
      ) : (
        "No owner"
      )}{" "}
      ·{" "}
      <Link to={{ page: "issues", in: subject.kind, group: group.id }}>
        {count(group.issues.totalCount, "open issue")}
      </Link>
    </>
  );
  return (
    <Page title={group?.name ?? subject.id} kind={kind} about={about} read={read}>
      <Loaded read={read}>
        {() => {
          if (!group) return <NotFound what={inWords(subject.kind).toLowerCase()} />;
          const lists = "subdomains" in group ? [group.subdomains, group.dataProducts] : [];
          const children = lists.flatMap(({ nodes }) => [...nodes]);
          return (
            <div className="grid">
              <Headline subject={subject} score={group.score} />
              <Trend subject={subject} target={group.score?.target?.value} />
              <FixFirst subject={subject} />
              <Dimensions subject={subject} />
              <Members group={subject} />
              {subject.kind === "DATA_PRODUCT" && <TestHealth id={subject.id} />}
              {children.length > 0 && (
                <Card title="Subdomains and data products" span={2}>
                  <GroupTable groups={children} />
                  <More
                    shown={children.length}
                    total={lists.reduce((sum, { totalCount }) => sum + totalCount, 0)}
                    param="children"
                  />
                </Card>
              )}
              <Changes
                subject={subject}
                span={children.length > 0 || subject.kind === "DATA_PRODUCT" ? 1 : 3}
              />
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}

function Members({ group }: { group: SubjectRef }): ReactNode {
  return <AssetTable read={useAssets(group)} />;
}
