import type { Finding } from "./findings.js";
import type { JobRun, MergedDataset, Timed } from "./job-run.js";

/** A test of a run that reads more than this says little about any one dataset. */
const MAX_TESTED_DATASETS = 20;

interface Placed {
  findingsOn: Map<MergedDataset, Timed<Finding>[]>;
  warnings: string[];
}

/** Gives each dataset of a run its own assertions, and the tests of the run's `test` facet that concern it. */
export function placeFindings(run: JobRun): Placed {
  const datasets = [...run.datasets.values()];
  const findingsOn = new Map(datasets.map((dataset) => [dataset, [...dataset.findings.values()]]));
  const assertions = [...findingsOn.values()].flat();
  const asserted = new Map(assertions.map((finding) => [labelOf(finding), finding.outcome]));
  const tests = [...run.tests.values()].filter((test) => asserted.get(labelOf(test)) !== test.outcome);
  const warnings = [...assertions, ...tests]
    .filter(({ isUnknownStatus }) => isUnknownStatus)
    .map((finding) => `${finding.message}, so the test "${labelOf(finding)}" is recorded as ERROR`);

  const hasEnded = run.finishedAt !== undefined;
  const inputs = datasets.filter(({ isInput }) => isInput);
  const tested = inputs.length === 0 && hasEnded ? datasets : inputs;
  for (const test of tests) {
    // dbt-ol also reports the test as an assertion on its last parent, in another run.
    const subjects = test.uniqueId ? tested.slice(-1) : tested;
    if (subjects.length > 0 && subjects.length <= MAX_TESTED_DATASETS) {
      for (const dataset of subjects) findingsOn.get(dataset)?.push(test);
    } else if (hasEnded) {
      const named = subjects.length === 0 ? "no dataset" : `more than ${MAX_TESTED_DATASETS} datasets`;
      warnings.push(
        `the test "${labelOf(test)}" (${test.outcome}) is not recorded, because its run names ${named}; send it in the dataQualityAssertions of the dataset that it tests`,
      );
    }
  }
  return { findingsOn, warnings };
}

function labelOf({ uniqueId, name, assertion }: Finding): string {
  return uniqueId ?? name ?? assertion;
}
