#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { run } from "./program.js";
import { processTerminal } from "./terminal.js";

// Once some sheets stay in the cache, V8 would put every later one straight into its old generation. A sweep over
// an estate then takes half as long again, and its garbage lingers.
setFlagsFromString("--no-allocation-site-pretenuring");
// On a machine with much memory, V8 would let the heap grow to four times what is in use before collecting.
setFlagsFromString("--heap-growing-percent=75");

process.exitCode = await run(process.argv.slice(2), processTerminal());
