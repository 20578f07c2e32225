/** By default V8 optimises so much of PGlite's WebAssembly that it spends longer on that than on a test's SQL. */
export const TIERING_FLAG = "--wasm-tiering-budget=100000000";

/** In a young generation of 64 MB, most of a test's garbage dies before it is copied. */
export const V8_FLAGS = [TIERING_FLAG, "--max-semi-space-size=64"];
