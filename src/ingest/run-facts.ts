import { ROOT } from "../model/catalog/fields.js";
import { NO_FINGERPRINT } from "../model/catalog/fingerprint.js";
import { distinct, isPresent, remember } from "../model/collections.js";
import type { ValidPipelineRun, ValidProfile, ValidResult, ValidRun } from "../model/input/run.js";
import type { Instant } from "../model/time.js";
import type { PipelineReport } from "../store/queries/pipeline-writes.js";
import type { NewProfile } from "../store/queries/profile-writes.js";
import type { NewResult } from "../store/queries/result-writes.js";
import { type BatchResult, poolOf } from "./batches.js";
import { assetNamed, pipelineNamed } from "./catalog/names.js";
import type { OpenEntry } from "./catalog/open-entry.js";
import type { CatalogPatch } from "./catalog/patches.js";
import type { Workspace } from "./catalog/workspace.js";
import { distinctFacts } from "./distinct-facts.js";
import { onStoredCsvChecks } from "./identity/stored-csv-checks.js";
import { suiteField } from "./identity/suite-listings.js";
import type { NewDefinition } from "../store/queries/check-definitions.js";
import { SentDefinitions } from "./check-definitions.js";

interface RunFacts {
  results: NewResult[];
  batches: BatchResult[];
  definitions: NewDefinition[];
  /** What the results say of their suites. */
  patches: CatalogPatch[];
  profiles: NewProfile[];
  pipelineReports: PipelineReport[];
}

/** Gives each fact its time and the numbers of what it is about, creating what is new. */
export async function numberFacts(workspace: Workspace, run: ValidRun, runAt: Instant): Promise<RunFacts> {
  const [sent, profiles, pipelineRuns] = [run.results ?? [], run.profiles ?? [], run.pipelineRuns ?? []];
  await workspace.loadNamed([
    ...distinct([...sent, ...profiles].map(({ asset }) => asset)).map(assetNamed),
    ...distinct(pipelineRuns.map(({ pipeline }) => pipeline)).map(pipelineNamed),
  ]);
  const assets = new Map<string, OpenEntry>();
  const assetOf = ({ asset }: { asset: string }): OpenEntry =>
    remember(assets, asset, () => workspace.open(assetNamed(asset)));
  const results = onStoredCsvChecks(run, assetOf);

  const withoutRepeats = <Fact>(list: string, all: Fact[], identityOf: (fact: Fact) => string): Fact[] => {
    const { facts, problems } = distinctFacts(list, all, identityOf);
    for (const problem of problems) workspace.problems.push(problem);
    return facts;
  };
  const definitions = new SentDefinitions();
  const numbered = results.map((input) => resultOf(assetOf(input), input, runAt, definitions));
  const kept = withoutRepeats("results", numbered, (result) => {
    const identity = `${result.at} ${poolOf(result)}`;
    return isBatch(result) ? `${identity}\0${result.batch}` : identity;
  });
  const isWhole = !run.partial && !run.errored;
  return {
    results: kept.filter((result) => !isBatch(result)),
    batches: kept.filter(isBatch),
    definitions: definitions.all(),
    patches: results.flatMap((input, index) =>
      isPresent(input.suite)
        ? suitePatches(assetOf(input), input, numbered[index]?.fingerprintNo, isWhole)
        : NO_PATCHES,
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

const NO_PATCHES: CatalogPatch[] = [];

function isBatch(result: NewResult): result is BatchResult {
  return "batch" in result;
}

function suitePatches(
  entry: OpenEntry,
  input: ValidResult,
  no: number | undefined,
  isWhole: boolean,
): CatalogPatch[] {
  if (!no) return [];
  const field = suiteField(input.suite ?? "", input.origin ?? null);
  const holders = entry.itemsDownTo(entry.fingerprints.numbered(no).attributeNo ?? undefined);
  const fields = {
    [field]: true,
    ...(input.checkName && { name: input.checkName }),
    ...(input.type && { type: input.type }),
  };
  return [
    ...holders.map((item) => ({
      entry,
      item,
      path: "results",
      fields: item === ROOT ? { [field]: isWhole } : {},
    })),
    { entry, item: `~${no}`, path: "results", fields },
  ];
}

function fingerprintOf(entry: OpenEntry, input: ValidResult, attribute: number | undefined): number {
  if (!input.fingerprint) return NO_FINGERPRINT;
  return entry.fingerprints.numberOf({
    attributeNo: attribute ?? null,
    text: input.fingerprint,
    origin: input.origin ?? null,
    type: input.type ?? input.check,
    // A suite's listing has the name instead, and follows it when it changes.
    name: isPresent(input.suite) ? null : (input.checkName ?? null),
    keys: distinct([input.check, ...(input.checkAliases ?? [])]),
    toolIds: input.toolId ? [input.toolId] : [],
  });
}

function resultOf(
  entry: OpenEntry,
  input: ValidResult,
  runAt: Instant,
  definitions: SentDefinitions,
): NewResult | BatchResult {
  const attribute = entry.attributeAt({
    attribute: input.attribute ?? undefined,
    path: input.path ?? undefined,
  });
  const at = input.at ?? runAt;
  const fingerprintNo = fingerprintOf(entry, input, attribute);
  const result: NewResult = {
    entryNo: entry.no,
    checkNo: fingerprintNo
      ? entry.fingerprints.checkAt(fingerprintNo, at)
      : entry.checkNo(input.check, attribute),
    fingerprintNo,
    at,
    segment: input.segment ?? null,
    outcome: input.outcome ?? null,
    passed: input.passed ?? null,
    failed: input.failed ?? null,
    miscast: input.miscast ?? null,
    empty: input.empty ?? null,
    ignored: input.ignored ?? null,
    unevaluable: input.unevaluable ?? null,
    passRate: input.passRate ?? null,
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
    batches: null,
    definitionDigest: definitions.digestOf(entry.no, input),
  };
  return isPresent(input.batch) ? { ...result, batch: input.batch } : result;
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
    min: input.min ?? null,
    max: input.max ?? null,
    mean: input.mean ?? null,
    stddev: input.stddev ?? null,
    histogram: input.histogram ?? null,
    frequentValues: input.frequentValues ?? null,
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
