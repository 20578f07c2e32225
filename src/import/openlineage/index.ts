import { remember } from "../../model/collections.js";
import { InputError, type Problem } from "../../model/errors.js";
import { noDiagnostics, type Batch, type Format } from "../format.js";
import type { InputFile } from "../input-file.js";
import type { Locate } from "../places.js";
import { isRecord } from "../values.js";
import { readEvent, type LineageEvent } from "./event.js";
import { byJob, jobBatch } from "./job-batch.js";
import { JobRun, runKeyOf } from "./job-run.js";

interface EventFile {
  file: string;
  events: LineageEvent[];
  invalid: Problem[];
}

export const openLineageFormat: Format<EventFile> = {
  name: "openlineage",
  description: "OpenLineage events",
  extensions: [".json", ".jsonl", ".ndjson"],

  recognises: (file) =>
    file.documents.some(({ value }) =>
      Array.isArray(value) ? value.some(looksLikeEvent) : looksLikeEvent(value),
    ),

  read(file, options) {
    const records = recordsOf(file);
    if (records.length === 0) throw InputError.at(file.name, "holds no OpenLineage event");
    const content: EventFile = { file: file.name, events: [], invalid: [] };
    for (const { value, locate } of records) {
      try {
        content.events.push(readEvent(value, locate, options));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        for (const problem of error.problems) content.invalid.push(problem);
      }
    }
    return content;
  },

  toBatches(files, options) {
    const runs = new Map<string, JobRun>();
    const fileOf = new Map<JobRun | undefined, string>();
    const events = files.flatMap(({ file, events }) => events.map((event) => ({ file, event })));
    for (const { file, event } of events.sort((a, b) => a.event.at - b.event.at)) {
      fileOf.set(remember(runs, runKeyOf(event), () => new JobRun(event)).apply(event), file);
    }
    const jobs = byJob(runs.values(), ({ latest }) => latest.pipeline).map((job) => ({
      ...jobBatch(job, options),
      file: fileOf.get(job.at(-1)) ?? "",
    }));
    return [...jobs, ...files.filter(({ invalid }) => invalid.length > 0).map(badEvents)];
  },
};

function badEvents({ file, invalid }: EventFile): Batch {
  return { ...noDiagnostics(), invalid, file, locate: () => file };
}

function recordsOf(file: InputFile): { value: unknown; locate: Locate }[] {
  return file.documents.flatMap(({ value, locate }) =>
    Array.isArray(value)
      ? value.map((item: unknown, index) => ({
          value: item,
          locate: ((path) => locate([index, ...path])) satisfies Locate,
        }))
      : { value, locate },
  );
}

function looksLikeEvent(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return (
    ("eventTime" in value || "eventType" in value) && [value.run, value.job, value.dataset].some(isRecord)
  );
}
