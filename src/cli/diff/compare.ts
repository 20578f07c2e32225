import { basename } from "node:path";
import type { Batch, Diagnostics } from "../../import/format.js";
import { locateProblems } from "../../import/places.js";
import { setAside } from "../../import/plan.js";
import { describeProblem, InputError } from "../../model/errors.js";
import type { ScoreModel } from "../../model/vocabulary.js";
import type { Client } from "../client.js";
import { QualityDiffDocument, type QualityDiffQuery, type RunInput } from "../generated/operations.js";
import { firstFew } from "../wording.js";

export type Diff = QualityDiffQuery["qualityDiff"];

const IN_RUN = /^runs\[(\d+)\]\.?/;
/** Every dbt target folder has these, so a warning of them would be on every pull request. */
const WITHOUT_RESULTS = ["graph_summary.json", "semantic_manifest.json"];

/** Also returns the batches as they were compared, without the records that `skipInvalid` set aside. */
export async function compareBatches(
  client: Client,
  batches: Batch[],
  options: { model?: ScoreModel; skipInvalid?: boolean },
): Promise<{ diff: Diff; batches: Batch[] }> {
  const sent = batches.filter(({ run }) => run);
  try {
    const runs = sent.map(({ run }) => run as RunInput);
    const { qualityDiff } = await client.request(QualityDiffDocument, { runs, model: options.model });
    return { diff: qualityDiff, batches };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The server stops at the first run that has a fault.
    const faulty = sent[Number(IN_RUN.exec(error.problems[0]?.path ?? "")?.[1])];
    if (!faulty) throw error;
    const problems = error.problems.map(({ path, message }) => ({ path: path.replace(IN_RUN, ""), message }));
    if (!options.skipInvalid) throw new InputError(locateProblems(problems, faulty.locate));
    return compareBatches(client, batches.with(batches.indexOf(faulty), setAside(faulty, problems)), options);
  }
}

/** What the reading of the files may have kept out of the comparison. */
export function warningsOf(files: Diagnostics[], passedOver: string[]): string[] {
  const unread = passedOver.filter((file) => !WITHOUT_RESULTS.includes(basename(file)));
  return [
    ...files
      .flatMap(({ invalid }) => invalid)
      .map((problem) => `skipped as invalid: ${describeProblem(problem)}`),
    ...files.flatMap(({ warnings }) => warnings).map(describeProblem),
    ...(unread.length > 0 ? [`passed over, in no known format: ${firstFew(unread)}`] : []),
  ];
}
