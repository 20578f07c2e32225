import { lazy, type ReactNode, Suspense } from "react";
import type { SubjectRef } from "../../api/subject.js";
import { useRead } from "../../api/use-read.js";
import { Tabs } from "../../components/fields.js";
import { Link, SubjectLinks } from "../../components/link.js";
import { Loaded, Loading } from "../../components/loaded.js";
import { NotFound, Page } from "../../components/page.js";
import { AssetDocument, type AssetQuery } from "../../generated/operations.js";
import { Changes } from "../../sections/changes.js";
import { Dimensions } from "../../sections/dimensions.js";
import { FixFirst } from "../../sections/fix-first.js";
import { Headline } from "../../sections/headline.js";
import { Trend } from "../../sections/trend.js";
import { oneOf, useAddress } from "../../state/address.js";
import { useControls } from "../../state/controls.js";
import { count, day } from "../../text/format.js";
import { inWords } from "../../text/names.js";
import { Calculation } from "./calculation.js";
import { Columns } from "./columns.js";
import { Models } from "./models.js";
import { Profiles } from "./profiles.js";
import { Segments } from "./segments.js";

const Lineage = lazy(async () => ({ default: (await import("./lineage.js")).Lineage }));

const TABS = {
  checks: "Columns and checks",
  why: "Calculation",
  models: "Five models",
  profiles: "Profiles",
  segments: "Segments",
  lineage: "Lineage",
};

export function AssetPage(): ReactNode {
  const address = useAddress();
  const id = address.get("id") ?? "";
  const tab = oneOf(address.get("tab"), Object.keys(TABS)) ?? "checks";
  const read = useRead(AssetDocument, { ...useControls(), id });
  const asset = read.data?.asset;
  const subject: SubjectRef = { kind: "ASSET", id };
  const kind = asset && (
    <>
      {inWords(asset.kind)}
      {asset.groupsAt.length > 0 && (
        <>
          {" "}
          in <SubjectLinks subjects={asset.groupsAt} />
        </>
      )}
    </>
  );
  return (
    <Page title={asset?.name ?? id} kind={kind} about={asset && <About asset={asset} />} read={read}>
      <Loaded read={read}>
        {() =>
          asset ? (
            <div className="grid">
              <Headline subject={subject} score={asset.score} />
              <Trend subject={subject} target={asset.score?.target?.value} />
              <Tabs label="Views of the asset" param="tab" value={tab} options={TABS} />
              {tab === "checks" && <Columns id={id} />}
              {tab === "why" && (
                <>
                  <Calculation id={id} />
                  <Dimensions subject={subject} />
                  <FixFirst subject={subject} />
                  <Changes subject={subject} />
                </>
              )}
              {tab === "models" && <Models id={id} />}
              {tab === "profiles" && <Profiles id={id} />}
              {tab === "segments" && <Segments id={id} />}
              <Suspense fallback={<Loading />}>{tab === "lineage" && <Lineage id={asset.id} />}</Suspense>
            </div>
          ) : (
            <NotFound what="asset" />
          )
        }
      </Loaded>
    </Page>
  );
}

function About({ asset }: { asset: NonNullable<AssetQuery["asset"]> }): ReactNode {
  return (
    <>
      {asset.removedAt && `Removed on ${day(asset.removedAt)} · `}
      {asset.name !== asset.id && (
        <>
          <bdi>{asset.id}</bdi> ·{" "}
        </>
      )}
      {asset.effectiveOwner ? (
        <>
          Owned by <bdi>{asset.effectiveOwner}</bdi>
        </>
      ) : (
        "No owner"
      )}{" "}
      · Criticality {Math.round(asset.criticality)} ·{" "}
      <Link to={{ page: "issues", asset: asset.id }}>{count(asset.issues.totalCount, "open issue")}</Link>
      {asset.pipelines.length > 0 && (
        <>
          {" "}
          · Written by <SubjectLinks subjects={asset.pipelines} />
        </>
      )}
    </>
  );
}
