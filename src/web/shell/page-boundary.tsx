import { Component, type ReactNode } from "react";

/** A page's code is fetched when it is first opened, which fails if the server is away or has been upgraded. */
export class PageBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <p role="alert" className="notice bad">
        This page could not be shown. The server may be away, or have been upgraded.
        <button onClick={() => location.reload()}>Reload</button>
      </p>
    );
  }
}
