import { useMutation } from "@apollo/client/react";
import type { ReactNode, SubmitEvent } from "react";
import { useRead } from "../../api/use-read.js";
import { Card, Empty, Facts } from "../../components/card.js";
import { SubjectLink } from "../../components/link.js";
import { Loaded, WriteFailure } from "../../components/loaded.js";
import { NotFound, Page } from "../../components/page.js";
import { Outcome, RecentOutcomes, Time } from "../../components/status.js";
import { More, Table, useRows } from "../../components/table.js";
import { CommentDocument, IssueDocument, type IssueQuery } from "../../generated/operations.js";
import { useSession } from "../../shell/session.js";
import { useAddress } from "../../state/address.js";
import { inWords } from "../../text/names.js";
import { FailingRows } from "../check/failing-rows.js";
import { Mute } from "../check/mute.js";
import { IssueLink, nameOf } from "./issue-link.js";
import { TriageForm } from "./triage-form.js";

type Issue = NonNullable<IssueQuery["issue"]>;

export function IssuePage(): ReactNode {
  const { may } = useSession();
  const read = useRead(IssueDocument, { id: useAddress().get("id") ?? "", first: useRows(100) });
  const issue = read.data?.issue;
  const kind = issue && (
    <>
      {issue.closedAt ? "Closed" : "Open"} issue in <SubjectLink subject={issue.check.asset} />
    </>
  );
  return (
    <Page title={issue ? nameOf(issue) : "Issue"} kind={kind} read={read} isAlwaysNow>
      <Loaded read={read}>
        {() =>
          issue ? (
            <div className="grid">
              <Card title="Activity" span={2}>
                <Activity issue={issue} />
                {may("TRIAGE") && <CommentForm id={issue.id} />}
              </Card>
              <Details issue={issue} />
              <Causes issue={issue} />
              {may("WRITE") && !issue.closedAt && <FailingRows id={issue.check.id} />}
            </div>
          ) : (
            <NotFound what="issue" />
          )
        }
      </Loaded>
    </Page>
  );
}

function Details({ issue }: { issue: Issue }): ReactNode {
  const { check } = issue;
  return (
    <Card title="Details" span={1}>
      <Facts
        facts={{
          Status: <span className="tag">{inWords(issue.status)}</span>,
          Assignee: <bdi>{issue.assignee ?? "Nobody"}</bdi>,
          Note: issue.note && <bdi className="message">{issue.note}</bdi>,
          Opened: <Time at={issue.openedAt} />,
          Closed: issue.closedAt && <Time at={issue.closedAt} />,
          Check: <SubjectLink subject={check} />,
          Latest: <Outcome outcome={check.recentOutcomes.at(-1)} />,
          Recent: <RecentOutcomes outcomes={check.recentOutcomes} />,
        }}
      />
      {useSession().may("TRIAGE") && (
        <div className="form">
          <TriageForm ids={[issue.id]} />
        </div>
      )}
      <Mute check={check} />
    </Card>
  );
}

function Causes({ issue: { upstreamIssues } }: { issue: Issue }): ReactNode {
  return (
    <Card title="Likely causes upstream, nearest first">
      <Table
        label="Upstream issues"
        rows={upstreamIssues.nodes}
        keyOf={({ id }) => id}
        empty="No earlier issue is open upstream, so the fault probably starts here."
        columns={[
          { title: "Issue", style: "wide", cell: (cause) => <IssueLink issue={cause} /> },
          { title: "Status", cell: ({ status }) => <span className="tag">{inWords(status)}</span> },
          {
            title: "Assignee",
            style: "optional",
            cell: ({ assignee }) => <bdi className="quiet">{assignee ?? "Nobody"}</bdi>,
          },
          { title: "Opened", style: "figure", cell: ({ openedAt }) => <Time at={openedAt} /> },
        ]}
      />
    </Card>
  );
}

function Activity({ issue: { activity } }: { issue: Issue }): ReactNode {
  if (activity.totalCount === 0) return <Empty>Nobody has commented on it or triaged it yet.</Empty>;
  return (
    <>
      <ol className="activity">
        {activity.nodes.map(({ at, by, text }, index) => (
          <li key={index}>
            <span className="sub">
              {by && (
                <>
                  <bdi>{by}</bdi> ·{" "}
                </>
              )}
              <Time at={at} />
            </span>
            <bdi className="message">{text}</bdi>
          </li>
        ))}
      </ol>
      <More shown={activity.nodes.length} total={activity.totalCount} />
    </>
  );
}

function CommentForm({ id }: { id: string }): ReactNode {
  const [comment, { error, loading }] = useMutation(CommentDocument, { refetchQueries: [IssueDocument] });
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    // After a failure the text stays, to be sent again.
    comment({ variables: { id, text: String(new FormData(form).get("text")) } }).then(
      () => form.reset(),
      () => undefined,
    );
  };
  return (
    <form className="form" onSubmit={submit}>
      <textarea
        name="text"
        aria-label="Comment"
        placeholder="What have you found?"
        required
        rows={3}
        maxLength={10_000}
      />
      <WriteFailure error={error} />
      <div>
        <button className="primary" disabled={loading}>
          Comment
        </button>
      </div>
    </form>
  );
}
