import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { onTestFinished, vi } from "vitest";
import { run } from "../../src/cli/program.js";
import { V8_FLAGS } from "./v8-flags.js";

const OWN_VARIABLES = /^(ASSAY_(?!TEST_|SAMPLES_)|DATABASE_URL$|PORT$)/;

/** Starts a command in this process. One that serves runs until `stop` is called. */
export function startCli(args, { stdin = "", env = {}, ...terminal } = {}) {
  // The shell's own settings must never point a test at real data.
  for (const name of Object.keys(process.env)) if (OWN_VARIABLES.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const output = { stdout: "", stderr: "" };
  let interrupt;
  const interrupted = new Promise((resolve) => (interrupt = resolve));
  let announce;
  const announced = new Promise((resolve) => (announce = resolve));
  const finished = run(args, {
    out: (line) => {
      output.stdout += `${line}\n`;
      const [url] = /http:\S+/.exec(line) ?? [];
      if (url) announce(url);
    },
    write: async (text) => void (output.stdout += text),
    err: (line) => (output.stderr += `${line}\n`),
    stdin: Readable.from([Buffer.from(stdin)]),
    progress: () => {},
    isTty: false,
    colour: false,
    columns: undefined,
    interrupted: () => interrupted,
    ...terminal,
  }).then((status) => {
    vi.unstubAllEnvs();
    return { status, ...output };
  });
  return {
    finished,
    url: () => Promise.race([announced, finished.then(({ stderr }) => Promise.reject(new Error(stderr)))]),
    stop: () => (interrupt(), finished),
  };
}

export function runCli(args, options = {}) {
  return startCli(args, options).finished;
}

/** Starts a command in a process of its own, which ends with the test at the latest. */
export function spawnCli(args, env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_VARIABLES.test(name));
  const child = spawn(process.execPath, [...V8_FLAGS, "--import", "tsx", "src/cli/main.ts", ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const status = once(child, "exit").then(([code]) => code);
  onTestFinished(async () => void (child.kill("SIGKILL"), await status));
  return { child, status };
}

export async function spawnServer(args, env = {}) {
  const { child, status } = spawnCli(["serve", "--port", "0", ...args], env);
  for await (const line of createInterface(child.stdout)) {
    const [url] = /http:\S+/.exec(line) ?? [];
    if (url) return { child, status, url };
  }
  throw new Error(`The server ended with status ${await status} before it was ready`);
}
