import type { ReactNode } from "react";
import { Page } from "../components/page.js";
import { AssetTable, useAssets } from "../sections/asset-table.js";

export function AssetsPage(): ReactNode {
  const read = useAssets();
  return (
    <Page
      title="All assets"
      about="An asset needs attention when its score is low and much depends on it."
      read={read}
    >
      <AssetTable read={read} />
    </Page>
  );
}
