import type { z } from "zod";
import { InputError, type Problem } from "../model/errors.js";
import { fold, localId } from "../model/ids.js";
import { catalogSchema, type ValidCatalog } from "../model/input/catalog.js";
import { problemsOf } from "../model/input/problems.js";
import { runSchema, type ValidRun } from "../model/input/run.js";
import { type Instant, MINUTE } from "../model/time.js";
import { distinctFacts } from "./distinct-facts.js";

// The faults that can be found without the database. They are all listed together.

const CLOCK_SKEW_MINUTES = 5;

export function validRun(input: unknown, now: Instant): ValidRun {
  return parse(runSchema, input, (run, hasFaults) => {
    const faults = [
      ...catalogFaults(run.observed ?? {}, "observed."),
      ...observedAlertRules(run),
      ...futureTimes(run, now + CLOCK_SKEW_MINUTES * MINUTE),
      ...keysWithoutAttribute(run),
    ];
    // An otherwise sound run has its conflicting results found later, when aliases are known too.
    return hasFaults || faults.length > 0 ? [...faults, ...conflictingResults(run)] : [];
  });
}

export function validCatalog(input: unknown): ValidCatalog {
  return parse(catalogSchema, input, (catalog) => catalogFaults(catalog, ""));
}

export function parse<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  moreFaults: (value: Value, hasFaults: boolean) => Problem[] = () => [],
): Value {
  let more: Problem[] = [];
  // zod runs a refinement even after faults, as long as every value has the right type.
  const parsed = schema
    .check(({ value, issues }) => void (more = moreFaults(value, issues.length > 0)))
    .safeParse(input);
  if (parsed.success && more.length === 0) return parsed.data;
  throw new InputError([...(parsed.error ? problemsOf(parsed.error) : []), ...more]);
}

function observedAlertRules({ observed }: ValidRun): Problem[] {
  const message = "are declared, not observed; send them with applyCatalog or assay apply";
  return observed?.alertRules?.length ? [{ path: "observed.alertRules", message }] : [];
}

function keysWithoutAttribute({ results }: ValidRun): Problem[] {
  return (results ?? []).flatMap(({ path, attribute }, index) =>
    path && !attribute
      ? [{ path: `results[${index}].path`, message: "needs the attribute that holds this key" }]
      : [],
  );
}

function futureTimes(run: ValidRun, latest: Instant): Problem[] {
  const message = `is more than ${CLOCK_SKEW_MINUTES} minutes in the future; check the sender's clock and time zone`;
  const problems = (run.at ?? 0) > latest ? [{ path: "at", message }] : [];
  const check = <Fact>(list: string, facts: Fact[] | null | undefined, field: keyof Fact & string): void =>
    facts?.forEach((fact, index) => {
      if (Number(fact[field]) > latest) problems.push({ path: `${list}[${index}].${field}`, message });
    });
  check("results", run.results, "at");
  check("profiles", run.profiles, "at");
  check("pipelineRuns", run.pipelineRuns, "startedAt");
  check("pipelineRuns", run.pipelineRuns, "finishedAt");
  return problems;
}

function conflictingResults(run: ValidRun): Problem[] {
  const results = (run.results ?? []).map(({ asset, attribute, path, check, at, ...rest }) => ({
    ...rest,
    at: at ?? run.at,
    check: fold(asset + localId({ attribute: attribute ?? undefined, path: path ?? undefined, check })),
  }));
  return distinctFacts("results", results, ({ check, at, segment }) => JSON.stringify([check, at, segment]))
    .problems;
}

function catalogFaults({ groups }: ValidCatalog, prefix: string): Problem[] {
  return (groups ?? []).flatMap(({ kind, id, parent, attributes, weightModifier, dimensional }, index) => {
    const faults = {
      weightModifier: weightModifier && kind !== "TAG" && "only a tag has a weight modifier; leave it out",
      dimensional:
        dimensional &&
        kind !== "DATASTORE" &&
        "among groups, only a datastore passes these settings on; leave it out",
      parent:
        parent &&
        (kind === "DOMAIN"
          ? fold(parent) === fold(id) && "a domain cannot be its own parent"
          : kind !== "DATA_PRODUCT" && "only a domain or a data product has a parent; leave it out"),
      attributes:
        attributes?.length &&
        kind !== "TERM" &&
        kind !== "TAG" &&
        "only a term or a tag holds attributes; list assets",
    };
    return Object.entries(faults).flatMap(([field, message]) =>
      message ? [{ path: `${prefix}groups[${index}].${field}`, message }] : [],
    );
  });
}
