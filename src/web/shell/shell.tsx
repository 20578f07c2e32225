import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import { Link } from "../components/link.js";
import { Loading } from "../components/loaded.js";
import icon from "../icon.svg";
import { OverviewPage } from "../pages/overview.js";
import { oneOf, useAddress } from "../state/address.js";
import { PageBoundary } from "./page-boundary.js";
import { Toolbar } from "./toolbar.js";

const PAGES = {
  overview: OverviewPage,
  groups: lazy(async () => ({ default: (await import("../pages/groups.js")).GroupsPage })),
  group: lazy(async () => ({ default: (await import("../pages/group.js")).GroupPage })),
  assets: lazy(async () => ({ default: (await import("../pages/assets.js")).AssetsPage })),
  asset: lazy(async () => ({ default: (await import("../pages/asset/asset.js")).AssetPage })),
  check: lazy(async () => ({ default: (await import("../pages/check/check.js")).CheckPage })),
  pipelines: lazy(async () => ({ default: (await import("../pages/pipelines.js")).PipelinesPage })),
  pipeline: lazy(async () => ({ default: (await import("../pages/pipeline.js")).PipelinePage })),
  issues: lazy(async () => ({ default: (await import("../pages/issues/inbox.js")).InboxPage })),
  issue: lazy(async () => ({ default: (await import("../pages/issues/issue.js")).IssuePage })),
  gaps: lazy(async () => ({ default: (await import("../pages/gaps.js")).GapsPage })),
  activity: lazy(async () => ({ default: (await import("../pages/activity.js")).ActivityPage })),
};

type PageName = keyof typeof PAGES;

/** Each leads to its first page, and is marked on all of them. */
const SECTIONS: Record<string, PageName[]> = {
  Overview: ["overview"],
  Groups: ["groups", "group"],
  Assets: ["assets", "asset", "check"],
  Pipelines: ["pipelines", "pipeline"],
  Issues: ["issues", "issue"],
  Gaps: ["gaps"],
  Activity: ["activity"],
};

export function Shell(): ReactNode {
  const address = useAddress();
  const name = oneOf(address.get("page"), Object.keys(PAGES) as PageName[]) ?? "overview";
  const Page = PAGES[name];
  const place = JSON.stringify([name, address.get("id"), address.get("kind")]);
  const main = useRef<HTMLElement>(null);
  const shown = useRef(place);

  // As after a real navigation, the keyboard and screen readers start again at the top.
  useEffect(() => {
    if (shown.current === place) return;
    shown.current = place;
    main.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [place]);

  return (
    <>
      <a className="skip" href="#content">
        Skip to the content
      </a>
      <header className="masthead">
        <Link className="brand" to={{}}>
          <img src={icon} alt="" width={22} height={22} /> Assay
        </Link>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([label, pages]) => (
            <Link
              key={label}
              to={pages[0] === "overview" ? {} : { page: pages[0] }}
              aria-current={pages.includes(name) ? "page" : undefined}
            >
              {label}
            </Link>
          ))}
        </nav>
        <Toolbar />
      </header>
      <main id="content" ref={main} tabIndex={-1}>
        <PageBoundary key={place}>
          <Suspense fallback={<Loading />}>
            <Page />
          </Suspense>
        </PageBoundary>
      </main>
    </>
  );
}
