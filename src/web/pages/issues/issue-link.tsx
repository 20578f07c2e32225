import type { ReactNode } from "react";
import { Link } from "../../components/link.js";
import type { IssueNameFragment } from "../../generated/operations.js";

export function nameOf({ check: { key, asset, attribute } }: IssueNameFragment): string {
  return `${key} on ${asset.name}${attribute ? `.${attribute.name}` : ""}`;
}

export function IssueLink({ issue }: { issue: IssueNameFragment }): ReactNode {
  return (
    <Link to={{ page: "issue", id: issue.id }} title={issue.check.id}>
      <bdi>{nameOf(issue)}</bdi>
    </Link>
  );
}
