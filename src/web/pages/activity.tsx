import type { ReactNode } from "react";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Choice, Tabs } from "../components/fields.js";
import { SubjectLink } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { Page } from "../components/page.js";
import { Time } from "../components/status.js";
import { More, Table, useRows } from "../components/table.js";
import { AlertsDocument, AuditLogDocument } from "../generated/operations.js";
import { useSession } from "../shell/session.js";
import { useAddress } from "../state/address.js";
import * as format from "../text/format.js";
import { inWords } from "../text/names.js";

export function ActivityPage(): ReactNode {
  const isAdmin = useSession().may("ADMIN");
  const tab = useAddress().get("tab") === "audit" && isAdmin ? "audit" : "alerts";
  const tabs = isAdmin && (
    <Tabs
      label="Kinds of activity"
      param="tab"
      value={tab}
      options={{ alerts: "Alerts", audit: "Audit log" }}
    />
  );
  return tab === "audit" ? <AuditLog tabs={tabs} /> : <Alerts tabs={tabs} />;
}

function Alerts({ tabs }: { tabs: ReactNode }): ReactNode {
  const onlyOpen = useAddress().get("show") === "open";
  const read = useRead(AlertsDocument, { open: onlyOpen || null, first: useRows(30) });
  return (
    <Page title="Activity" read={read} isAlwaysNow>
      {tabs}
      <Card
        title="Alerts"
        aside={
          <Choice
            label="Show"
            param="show"
            value={onlyOpen ? "open" : ""}
            options={{ "": "All", open: "Open" }}
          />
        }
      >
        <Loaded read={read}>
          {({ alerts }) => (
            <>
              <Table
                label="Alerts, newest first"
                rows={alerts.nodes}
                keyOf={({ id }) => id}
                empty={
                  <>
                    There is no alert to show. Declare <code>alertRules</code> with <code>assay apply</code>{" "}
                    to hear when a score drops or goes unverified.
                  </>
                }
                columns={[
                  {
                    title: "State",
                    cell: ({ resolvedAt }) => (
                      <span className={`badge ${resolvedAt ? "none" : "poor"}`}>
                        {resolvedAt ? "Resolved" : "Open"}
                      </span>
                    ),
                  },
                  {
                    title: "Alert",
                    style: "wide",
                    cell: ({ subject, message, deliveryError }) => (
                      <>
                        <SubjectLink subject={subject} />
                        <bdi className="message">{message}</bdi>
                        {deliveryError && <bdi className="sub poor-text">Not delivered: {deliveryError}</bdi>}
                      </>
                    ),
                  },
                  {
                    title: "Rule",
                    style: "optional",
                    cell: ({ ruleId, condition }) => (
                      <>
                        <bdi>{ruleId}</bdi>
                        <span className="sub">{inWords(condition)}</span>
                      </>
                    ),
                  },
                  { title: "Raised", style: "figure", cell: ({ raisedAt }) => <Time at={raisedAt} /> },
                ]}
              />
              <More shown={alerts.nodes.length} total={alerts.totalCount} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function AuditLog({ tabs }: { tabs: ReactNode }): ReactNode {
  const read = useRead(AuditLogDocument, { first: useRows(30) });
  return (
    <Page title="Activity" read={read} isAlwaysNow>
      {tabs}
      <Card title="Audit log">
        <Loaded read={read}>
          {({ auditLog }) => (
            <>
              <Table
                label="Changes, newest first"
                rows={auditLog.nodes}
                empty="Nothing has been changed yet."
                columns={[
                  {
                    title: "Action",
                    cell: ({ action, subject }) => (
                      <>
                        {inWords(action)}
                        {subject && (
                          <span className="sub">
                            <SubjectLink subject={subject} label={subject.id} />
                          </span>
                        )}
                      </>
                    ),
                  },
                  {
                    title: "Change",
                    style: "wide",
                    cell: ({ before, after }) => <Difference before={before} after={after} />,
                  },
                  { title: "By", style: "optional", cell: ({ by }) => <bdi className="quiet">{by}</bdi> },
                  { title: "When", style: "figure", cell: ({ at }) => <Time at={at} /> },
                ]}
              />
              <More shown={auditLog.nodes.length} total={auditLog.totalCount} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function Difference({ before, after }: { before: unknown; after: unknown }): ReactNode {
  const [was, is] = [new Map(Object.entries(before ?? {})), new Map(Object.entries(after ?? {}))];
  return [...new Set([...was.keys(), ...is.keys()])].map((field) => {
    const [from, to] = [format.value(was.get(field)), format.value(is.get(field))];
    return (
      <bdi key={field} className="message clamped">
        <span className="quiet">{field}:</span> {was.get(field) != null && from !== to && `${from} → `}
        {to}
      </bdi>
    );
  });
}
