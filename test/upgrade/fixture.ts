import type { RunInput } from "../../src/model/input/run.js";

export interface Answer {
  query: string;
  variables?: Record<string, unknown>;
  data: unknown;
}

/** The content of `answers.json.gz`. */
export interface Fixture {
  /** The clock when the release answered. */
  now: number;
  answers: Answer[];
  lastRun: RunInput;
  /** The message that the receiver refused. */
  undelivered: unknown;
  /** A run that resolves the delivered alert, and the message that the release then sent. */
  recovery: { run: RunInput; message: unknown };
  /** Writes that reach into the stored history, and the release's answers after them. */
  corrections: { lateRun: RunInput; retractedRun: string; answers: Answer[] };
}
