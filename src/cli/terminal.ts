import type { Readable } from "node:stream";

/** Everything a command knows of the process that runs it. */
export interface Terminal {
  /** Prints a line of the command's result. */
  out(line: string): void;
  /** Prints part of a long result, and resolves once the reader has taken it. Rejects if the reader has left. */
  write(text: string): Promise<void>;
  /** Prints a line for the person, which a pipe does not receive. */
  err(line: string): void;
  /** Says what a long command is doing, on one line that the next output replaces. Only a terminal shows it. */
  progress(text: string): void;
  readonly stdin: Readable;
  readonly isTty: boolean;
  readonly colour: boolean;
  /** The width of the window, when the output goes to one. */
  readonly columns: number | undefined;
  /** Resolves when the person, or a supervisor, asks a long-running command to stop. It listens `until` that aborts. */
  interrupted(until?: AbortSignal): Promise<void>;
}

const CLEAR_LINE = "\r\u001b[K";
const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

export function processTerminal(): Terminal {
  const { stdout, stderr } = process;
  for (const stream of [stdout, stderr]) stream.on("error", ignoreClosedPipe);
  const isTty = stdout.isTTY === true;
  let showsProgress = false;
  const progress = (text: string): void => {
    if (!stderr.isTTY || (!showsProgress && text === "")) return;
    stderr.write(`${CLEAR_LINE}${printable(text).slice(0, stderr.columns - 1)}`);
    showsProgress = text !== "";
  };
  const print = (stream: NodeJS.WriteStream, line: string): void => {
    progress("");
    stream.write(`${line}\n`);
  };
  return {
    out: (line) => print(stdout, line),
    write: (text) =>
      new Promise((resolve, reject) => stdout.write(text, (error) => (error ? reject(error) : resolve()))),
    err: (line) => print(stderr, line),
    progress,
    get stdin(): Readable {
      return process.stdin;
    },
    isTty,
    colour: isTty && stdout.hasColors(),
    columns: isTty ? stdout.columns : undefined,
    interrupted: (until) =>
      new Promise((resolve) => {
        // The handlers stay: npm and a terminal each deliver the same Ctrl-C, and the second must not kill us.
        const stop = (): void => resolve();
        for (const signal of STOP_SIGNALS) {
          process.on(signal, stop);
          until?.addEventListener("abort", () => process.off(signal, stop));
        }
      }),
  };
}

/** Turns Ctrl-C into a signal, so that a command can tidy up before the process ends. */
export function interruption(terminal: Terminal, until?: AbortSignal): AbortSignal {
  const controller = new AbortController();
  void terminal.interrupted(until).then(() => controller.abort());
  return controller.signal;
}

/** A reader such as `head` may leave early. The command still finishes, and closes its database. */
export function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}

const UNPRINTABLE = /[\p{Control}\p{Bidi_Control}\p{Line_Separator}\p{Paragraph_Separator}]/gu;

/** Spells out the characters with which a user's text could move the cursor, recolour or reorder a line. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** The escapes of `printable` are JSON's too, so a parser gets each name back as it was. */
export function jsonLines(data: object): string[] {
  return JSON.stringify(data, null, 2).split("\n").map(printable);
}
