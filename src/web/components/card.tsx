import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  /** Controls or a link, beside the title. */
  aside?: ReactNode;
  /** How many of the grid's three columns it takes. */
  span?: 1 | 2 | 3;
  children: ReactNode;
}

export function Card({ title, aside, span = 3, children }: Props): ReactNode {
  const id = useId();
  return (
    <section className={`card span-${span}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside && <div className="row">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="empty">{children}</p>;
}

/** Names and values. One with no value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value != null &&
          value !== false && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
