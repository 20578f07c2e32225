import { distinct, remember } from "../model/collections.js";
import type { ValidPipelineRun, ValidProfile, ValidResult, ValidRun } from "../model/input/run.js";
import type { Instant } from "../model/time.js";
import type { PipelineReport } from "../store/queries/pipeline-writes.js";
import type { NewProfile } from "../store/queries/profile-writes.js";
import type { NewResult } from "../store/queries/result-writes.js";
import { assetNamed, pipelineNamed } from "./catalog/names.js";
import type { OpenEntry } from "./catalog/open-entry.js";
import type { Workspace } from "./catalog/workspace.js";
import { distinctFacts } from "./distinct-facts.js";

interface RunFacts {
  results: NewResult[];
  profiles: NewProfile[];
  pipelineReports: PipelineReport[];
}

/** Gives each fact its time and the numbers of what it is about, creating what is new. */
export async function numberFacts(workspace: Workspace, run: ValidRun, runAt: Instant): Promise<RunFacts> {
  const [results, profiles, pipelineRuns] = [run.results ?? [], run.profiles ?? [], run.pipelineRuns ?? []];
  await workspace.loadNamed([
    ...distinct([...results, ...profiles].map(({ asset }) => asset)).map(assetNamed),
    ...distinct(pipelineRuns.map(({ pipeline }) => pipeline)).map(pipelineNamed),
  ]);
  const assets = new Map<string, OpenEntry>();
  const assetOf = ({ asset }: { asset: string }): OpenEntry =>
    remember(assets, asset, () => workspace.open(assetNamed(asset)));

  const withoutRepeats = <Fact>(list: string, all: Fact[], identityOf: (fact: Fact) => string): Fact[] => {
    const { facts, problems } = distinctFacts(list, all, identityOf);
    for (const problem of problems) workspace.problems.push(problem);
    return facts;
  };
  return {
    results: withoutRepeats(
      "results",
      results.map((input) => resultOf(assetOf(input), input, runAt)),
      ({ entryNo, checkNo, at, segment }) =>
        `${entryNo} ${checkNo} ${at}${segment === null ? "" : ` ${segment}`}`,
    ),
    profiles: withoutRepeats(
      "profiles",
      profiles.map((input) => profileOf(assetOf(input), input, runAt)),
      ({ entryNo, attributeNo, at }) => `${entryNo} ${attributeNo} ${at}`,
    ),
    pipelineReports: withoutRepeats(
      "pipelineRuns",
      pipelineRuns.map((input) => reportOf(workspace.open(pipelineNamed(input.pipeline)), input, runAt)),
      ({ entryNo, status, key }) => `${entryNo} ${status === "RUNNING"} ${key}`,
    ),
  };
}

function resultOf(entry: OpenEntry, input: ValidResult, runAt: Instant): NewResult {
  const attribute = entry.attributeAt({
    attribute: input.attribute ?? undefined,
    path: input.path ?? undefined,
  });
  return {
    entryNo: entry.no,
    checkNo: entry.checkNo(input.check, attribute),
    at: input.at ?? runAt,
    segment: input.segment ?? null,
    outcome: input.outcome ?? null,
    passed: input.passed ?? null,
    failed: input.failed ?? null,
    miscast: input.miscast ?? null,
    empty: input.empty ?? null,
    ignored: input.ignored ?? null,
    unevaluable: input.unevaluable ?? null,
    value: input.value ?? null,
    type: input.type ?? null,
    dimension: input.dimension ?? null,
    groupBy: input.groupBy ?? null,
    message: input.message ?? null,
    exceptions: input.exceptions?.length
      ? JSON.stringify(
          input.exceptions.map(({ key, record }) => ({ key: key ?? null, record: record ?? null })),
        )
      : null,
  };
}

function profileOf(entry: OpenEntry, input: ValidProfile, runAt: Instant): NewProfile {
  return {
    entryNo: entry.no,
    attributeNo: entry.attributeNo(input.attribute),
    at: input.at ?? runAt,
    rows: input.rows,
    nulls: input.nulls ?? null,
    distinct: input.distinct ?? null,
    dataType: input.dataType ?? null,
    typeMatch: input.typeMatch ?? null,
    median: input.median ?? null,
  };
}

function reportOf(entry: OpenEntry, input: ValidPipelineRun, runAt: Instant): PipelineReport {
  return {
    entryNo: entry.no,
    at: runAt,
    key: input.key,
    status: input.status,
    startedAt: input.startedAt ?? null,
    finishedAt: input.finishedAt ?? null,
    rowsAffected: input.rowsAffected ?? null,
    platformOutage: input.platformOutage ?? null,
    failureRate: input.failureRate ?? null,
  };
}
