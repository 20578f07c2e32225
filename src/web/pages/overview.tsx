import type { ReactNode } from "react";
import { ORGANIZATION } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Link } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { Page } from "../components/page.js";
import { OverviewDocument } from "../generated/operations.js";
import { Changes } from "../sections/changes.js";
import { Dimensions } from "../sections/dimensions.js";
import { FixFirst } from "../sections/fix-first.js";
import { GroupTable, NoGroups } from "../sections/group-table.js";
import { Headline } from "../sections/headline.js";
import { Trend } from "../sections/trend.js";
import { useControls } from "../state/controls.js";
import { count } from "../text/format.js";
import { FirstScore } from "./first-score.js";

export function OverviewPage(): ReactNode {
  const read = useRead(OverviewDocument, useControls());
  const { data } = read;
  const about = data && data.assets.totalCount > 0 && (
    <>
      <Link to={{ page: "assets" }}>{count(data.assets.totalCount, "asset")}</Link> ·{" "}
      <Link to={{ page: "issues" }}>{count(data.issues.totalCount, "open issue")}</Link>
    </>
  );
  return (
    <Page title="Data quality" about={about} read={read}>
      <Loaded read={read}>
        {({ organization: { score }, assets, domains }) =>
          assets.totalCount === 0 ? (
            <FirstScore onCheck={read.retry} />
          ) : (
            <div className="grid">
              <Headline subject={ORGANIZATION} score={score} />
              <Trend subject={ORGANIZATION} target={score?.target?.value} />
              <Card
                title="Domains, worst first"
                span={2}
                aside={
                  domains.totalCount > domains.nodes.length && (
                    <Link to={{ page: "groups" }}>All {domains.totalCount}</Link>
                  )
                }
              >
                <GroupTable groups={domains.nodes} empty={<NoGroups />} />
              </Card>
              <Dimensions subject={ORGANIZATION} />
              <FixFirst subject={ORGANIZATION} />
              <Changes subject={ORGANIZATION} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
