import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { Dialog } from "../components/dialog.js";
import { inWords } from "../text/names.js";
import { useSession } from "./session.js";
import { SignIn } from "./sign-in.js";
import { PageBoundary } from "./page-boundary.js";

const Search = lazy(async () => ({ default: (await import("./search.js")).Search }));

export function Toolbar(): ReactNode {
  const { assayViewer, hasToken, may, signIn } = useSession();
  const [open, setOpen] = useState<"search" | "sign-in">();
  const close = (): void => setOpen(undefined);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
      if (event.key === "k" ? event.metaKey || event.ctrlKey : event.key === "/" && !isTyping) {
        event.preventDefault();
        setOpen("search");
      }
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);

  return (
    <div className="toolbar">
      <button className="search-button" aria-keyshortcuts="/ Control+K" onClick={() => setOpen("search")}>
        Search <kbd aria-hidden>/</kbd>
      </button>
      {hasToken && (
        <>
          <span className="quiet viewer">
            <bdi>{assayViewer.name}</bdi> · {inWords(assayViewer.role)}
          </span>
          <button onClick={() => signIn(null)}>Sign out</button>
        </>
      )}
      {!hasToken && !may("ADMIN") && <button onClick={() => setOpen("sign-in")}>Sign in</button>}
      {open === "search" && (
        <Dialog title="Search" onClose={close}>
          <PageBoundary>
            <Suspense>
              <Search onChosen={close} />
            </Suspense>
          </PageBoundary>
        </Dialog>
      )}
      {open === "sign-in" && (
        <Dialog title="Sign in" onClose={close}>
          <SignIn onSubmit={signIn} onCancel={close} />
        </Dialog>
      )}
    </div>
  );
}
