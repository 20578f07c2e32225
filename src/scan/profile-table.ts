import { chunksOf } from "../model/collections.js";
import { type ProfileInput, profileSchema } from "../model/input/run.js";
import { spreadsOf } from "./distributions.js";
import { frequentValuesOf } from "./frequent-values.js";
import type { AnswerOf, Answers } from "./passes.js";
import type { PlannedTable } from "./plan.js";
import { attempt, CheckError, type Source } from "./source.js";
import type { Column } from "./tables.js";
import { valueOf } from "./values.js";

/** The engine holds the distinct values of all these columns at once. */
const COLUMNS_PER_GROUPING = 32;

interface Options {
  /** From the pass that the profiles share with the checks. */
  answerOf: AnswerOf;
  keepValues: boolean;
  warn: (message: string) => void;
}

/** A figure that cannot be found is left out with a warning. */
export async function profileTable(
  source: Source,
  { id, table, profiles: planned }: PlannedTable,
  { answerOf, keepValues, warn }: Options,
): Promise<ProfileInput[]> {
  if (table instanceof CheckError) return [];
  const incomplete = (reason: string): undefined => void warn(`the profile is incomplete: ${reason}`);
  const read = <Answer>(answers: Answers<Answer>): Answer | undefined =>
    answers instanceof CheckError ? incomplete(answers.message) : answers[0]?.answer;

  const profiles = new Map<Column, ProfileInput>();
  for (const { column, essential, advanced } of planned) {
    const profile = read(answerOf(essential));
    if (profile) profiles.set(column, { asset: id, ...profile, ...(advanced && read(answerOf(advanced))) });
  }
  // Where passes share no snapshot, a later one can count more rows. That must not cost the run its results.
  const add = (column: Column, figures: Partial<ProfileInput> | undefined): void => {
    const profile = { ...profiles.get(column), ...figures } as ProfileInput;
    if (profileSchema.safeParse(profile).success) profiles.set(column, profile);
    else incomplete("the table changed while it was scanned");
  };

  const numeric = [...profiles].flatMap(([column, { min, max }]) =>
    min == null || max == null ? [] : { column, min, max },
  );
  for (const [column, answers] of await spreadsOf(source, table, numeric)) add(column, read(answers));

  const repeating: Column[] = [];
  for (const [column, { rows, nulls, distinct }] of keepValues ? profiles : []) {
    // Engines write the same JSON in different ways.
    if (distinct == null || valueOf(column).kind === "json") continue;
    if (distinct < rows - (nulls ?? 0)) repeating.push(column);
    else add(column, { frequentValues: [] });
  }
  for (const columns of chunksOf(repeating, COLUMNS_PER_GROUPING)) {
    const found = await attempt(() => frequentValuesOf(source, table, columns));
    if (found instanceof CheckError) incomplete(found.message);
    else for (const [column, frequentValues] of found) add(column, { frequentValues });
  }
  return [...profiles.values()];
}
