import type { ReactNode } from "react";
import { groupKindOf } from "../../api/subject.js";
import { useRead } from "../../api/use-read.js";
import { Card } from "../../components/card.js";
import { Choice, Pick, Tabs, TextFilter } from "../../components/fields.js";
import { Link } from "../../components/link.js";
import { Loaded } from "../../components/loaded.js";
import { Page } from "../../components/page.js";
import { Outcome, Time } from "../../components/status.js";
import { More, Table, useRows } from "../../components/table.js";
import {
  InboxDocument,
  type InboxQuery,
  type IssueFilter,
  type QualityIssueOrder,
} from "../../generated/operations.js";
import { useSession } from "../../shell/session.js";
import { oneOf, setParams, useAddress } from "../../state/address.js";
import * as format from "../../text/format.js";
import { inWords } from "../../text/names.js";
import { IssueLink } from "./issue-link.js";
import { STATUSES, TriageForm } from "./triage-form.js";

const ORDERS: Record<QualityIssueOrder, string> = {
  ATTENTION: "Needs attention",
  NEWEST: "Newest",
  OLDEST: "Oldest",
};

function filterIn(address: URLSearchParams): IssueFilter {
  const [kind, group, asset] = [groupKindOf(address.get("in")), address.get("group"), address.get("asset")];
  return {
    open: address.get("tab") !== "closed",
    search: address.get("find"),
    assignee: address.get("assignee"),
    assets: asset ? [asset] : null,
    inGroups: kind && group ? [{ kind, id: group }] : null,
  };
}

export function InboxPage(): ReactNode {
  const address = useAddress();
  const scope = filterIn(address);
  const status = oneOf(address.get("status"), STATUSES);
  const orderBy =
    oneOf(address.get("sort"), Object.keys(ORDERS) as QualityIssueOrder[]) ??
    (scope.open ? "ATTENTION" : "NEWEST");
  const read = useRead(InboxDocument, {
    scope,
    filter: { ...scope, statuses: status ? [status] : STATUSES },
    orderBy,
    first: useRows(25),
  });
  const { counts = [], medianHoursToClose } = read.data?.all ?? {};
  const countOf = (wanted: string): number => counts.find(({ key }) => key === wanted)?.count ?? 0;
  const statuses = {
    "": "Any",
    ...Object.fromEntries(STATUSES.map((one) => [one, `${inWords(one)} (${format.number(countOf(one))})`])),
  };
  const within = address.get("asset") ?? address.get("group");
  const about = (
    <>
      {within ? (
        <>
          Only those in <bdi>{within}</bdi>. <Link to={{ page: "issues" }}>Show all</Link>
        </>
      ) : (
        "An issue opens when a check fails, and closes when it next passes."
      )}
      {medianHoursToClose != null && ` Half closed within ${format.duration(medianHoursToClose * 3600)}.`}
    </>
  );
  const controls = (
    <>
      <TextFilter label="Filter by name" param="find" />
      <TextFilter label="Assignee" param="assignee" />
      <Choice label="Status" param="status" value={status} options={statuses} />
      <Choice label="Sort by" param="sort" value={orderBy} options={ORDERS} />
    </>
  );
  return (
    <Page title="Issues" about={about} read={read} isAlwaysNow>
      <Tabs
        label="Open or closed"
        param="tab"
        value={scope.open ? "open" : "closed"}
        options={{ open: "Open", closed: "Closed" }}
      />
      <Card
        title={read.data ? format.count(read.data.issues.totalCount, "issue") : "Issues"}
        aside={controls}
      >
        <Loaded read={read}>{({ issues }) => <IssueTable issues={issues} />}</Loaded>
      </Card>
    </Page>
  );
}

function IssueTable({ issues: { nodes, totalCount } }: { issues: InboxQuery["issues"] }): ReactNode {
  const mayTriage = useSession().may("TRIAGE");
  const ids = nodes.map(({ id }) => id);
  const wanted = useAddress().getAll("pick");
  // Only what is on screen, so that a filter cannot hide an issue that is about to change.
  const picked = wanted.includes("all") ? ids : ids.filter((id) => wanted.includes(id));
  const pickAll = (
    <input
      type="checkbox"
      aria-label="Select all that are shown"
      checked={picked.length === ids.length}
      onChange={({ target }) => setParams({ pick: target.checked ? "all" : null })}
    />
  );
  return (
    <>
      {mayTriage && picked.length > 0 && (
        <div className="bulk">
          <strong>{format.count(picked.length, "issue")} selected</strong>
          <TriageForm ids={picked} onDone={() => setParams({ pick: null })} />
        </div>
      )}
      <Table
        label="Issues"
        rows={nodes}
        keyOf={({ id }) => id}
        empty="No issue matches. Clear a filter to see more."
        columns={[
          mayTriage && {
            title: "Select",
            head: pickAll,
            style: "narrow",
            cell: ({ id, check }) => (
              <Pick label={`Select ${check.id}`} param="pick" value={id} picked={picked} />
            ),
          },
          {
            title: "Issue",
            style: "wide",
            cell: (issue) => (
              <>
                <IssueLink issue={issue} /> {issue.check.mute && <span className="tag">Muted</span>}
                {issue.upstreamIssues.nodes.slice(0, 1).map((cause) => (
                  <span key={cause.id} className="sub">
                    Likely cause: <IssueLink issue={cause} />
                  </span>
                ))}
              </>
            ),
          },
          {
            title: "Latest",
            style: "optional",
            cell: ({ check }) => <Outcome outcome={check.recentOutcomes.at(-1)} />,
          },
          { title: "Status", cell: ({ status }) => <span className="tag">{inWords(status)}</span> },
          {
            title: "Assignee",
            style: "optional",
            cell: ({ assignee }) => <bdi className="quiet">{assignee ?? "Nobody"}</bdi>,
          },
          { title: "Opened", style: "figure optional", cell: ({ openedAt }) => <Time at={openedAt} /> },
        ]}
      />
      <More shown={nodes.length} total={totalCount} />
    </>
  );
}
