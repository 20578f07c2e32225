import type { ComponentProps, MouseEvent, ReactNode } from "react";
import type { LinkFragment } from "../generated/operations.js";
import { addressOf, changed, go, type Params, useAddress } from "../state/address.js";

interface Props extends Omit<ComponentProps<"a">, "href"> {
  to: Params;
  /** Keeps the rest of the address, as a tab does. */
  samePage?: boolean;
}

export function Link({ to, samePage, ...props }: Props): ReactNode {
  const href = (samePage ? changed : addressOf)(useAddress(), to);
  const onClick = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(href);
  };
  return <a {...props} href={href} onClick={onClick} />;
}

/** A column has no page of its own, and is shown on its asset's. */
export function placeOf(subject: LinkFragment): Params {
  const { subjectKind: kind, id } = subject;
  if (kind === "ORGANIZATION") return {};
  if (kind === "ASSET" || kind === "CHECK" || kind === "PIPELINE") return { page: kind.toLowerCase(), id };
  return "holder" in subject
    ? { page: "asset", id: subject.holder.id, column: id }
    : { page: "group", kind, id };
}

export function SubjectLink({ subject, label }: { subject: LinkFragment; label?: string }): ReactNode {
  return (
    <Link to={placeOf(subject)}>
      <bdi>{label ?? subject.name}</bdi>
    </Link>
  );
}

/** Its name, over its id where that says more. */
export function SubjectCell({ subject }: { subject: LinkFragment }): ReactNode {
  return (
    <>
      <SubjectLink subject={subject} />
      {subject.name.toLowerCase() !== subject.id.toLowerCase() && <bdi className="sub">{subject.id}</bdi>}
    </>
  );
}

export function SubjectLinks({ subjects }: { subjects: LinkFragment[] }): ReactNode {
  return subjects.map((subject, index) => (
    <span key={subject.assayNodeId}>
      {index > 0 && ", "}
      <SubjectLink subject={subject} />
    </span>
  ));
}
