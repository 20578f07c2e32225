import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card, Empty, Facts } from "../../components/card.js";
import { Link, SubjectLink } from "../../components/link.js";
import { Loaded } from "../../components/loaded.js";
import { NotFound, Page } from "../../components/page.js";
import { Confidence, ScoreBadge } from "../../components/score.js";
import { Outcome, Time } from "../../components/status.js";
import { useRows } from "../../components/table.js";
import { CheckDocument, type CheckQuery } from "../../generated/operations.js";
import { useSession } from "../../shell/session.js";
import { useAddress } from "../../state/address.js";
import { useControls } from "../../state/controls.js";
import * as format from "../../text/format.js";
import { inWords } from "../../text/names.js";
import { FailingRows } from "./failing-rows.js";
import { Mute } from "./mute.js";
import { Results } from "./results.js";

type Check = NonNullable<CheckQuery["check"]>;

export function CheckPage(): ReactNode {
  const id = useAddress().get("id") ?? "";
  const { may } = useSession();
  const read = useRead(CheckDocument, { ...useControls(), id, first: useRows(30) });
  const check = read.data?.check;
  const kind = check && (
    <>
      Check on <SubjectLink subject={check.asset} />
      {check.attribute && (
        <>
          , column <SubjectLink subject={check.attribute} />
        </>
      )}
    </>
  );
  return (
    <Page title={check?.name ?? id} kind={kind} about={check && <bdi>{check.id}</bdi>} read={read}>
      <Loaded read={read}>
        {() =>
          check ? (
            <div className="grid">
              <Status check={check} />
              <Definition check={check} />
              <Card title="Issue" span={1}>
                <OpenIssue issue={check.openIssue} />
                <Mute check={check} />
              </Card>
              {may("WRITE") && check.openIssue && <FailingRows id={check.id} />}
              <Results results={check.results} />
            </div>
          ) : (
            <NotFound what="check" />
          )
        }
      </Loaded>
    </Page>
  );
}

function Status({ check }: { check: Check }): ReactNode {
  const { latestResult: result, score } = check;
  return (
    <Card title="Latest result" span={1}>
      <Facts
        facts={{
          Outcome: result ? <Outcome outcome={check.recentOutcomes.at(-1)} /> : "It has never run",
          Ran: result && <Time at={result.at} />,
          Score: <ScoreBadge score={score} />,
          Confidence: score?.confidence && <Confidence score={score} />,
          "Bad rows":
            result?.invalidRecords != null &&
            format.number(result.invalidRecords) +
              (result.totalRecords ? ` of ${format.number(result.totalRecords)}` : ""),
          Message: result?.message && <bdi className="message">{result.message}</bdi>,
          State: check.state !== "ACTIVE" && inWords(check.state),
        }}
      />
    </Card>
  );
}

function Definition({ check }: { check: Check }): ReactNode {
  const given = Object.entries(check.definition ?? {}).map(([name, value]) => [
    inWords(name),
    <code key={name}>{format.value(value)}</code>,
  ]);
  return (
    <Card title="What it tests" span={1}>
      <Facts facts={Object.fromEntries(given)} />
      <Facts
        facts={{
          Type: <bdi>{check.type}</bdi>,
          Dimension: inWords(check.dimension),
          Role: inWords(check.role),
          Weight: format.number(check.weight),
          "Passes from": check.threshold < 100 && `${format.number(check.threshold)}%`,
          "Split by": check.groupBy && <bdi>{check.groupBy}</bdi>,
          Source: check.source && <bdi>{check.source}</bdi>,
        }}
      />
    </Card>
  );
}

function OpenIssue({ issue }: { issue: Check["openIssue"] }): ReactNode {
  if (!issue) return <Empty>It has no open issue.</Empty>;
  return (
    <Facts
      facts={{
        Status: <Link to={{ page: "issue", id: issue.id }}>{inWords(issue.status)}: open the issue</Link>,
        Opened: <Time at={issue.openedAt} />,
        Assignee: <bdi>{issue.assignee ?? "Nobody"}</bdi>,
      }}
    />
  );
}
