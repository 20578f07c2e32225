import { fold } from "./ids.js";

/** What is wrong with the name of a channel, if it is none of those known. */
export function channelFault(name: string, known: readonly string[]): string | undefined {
  if (known.some((other) => fold(other) === fold(name))) return undefined;
  // The name is not repeated, in case an address was given in its place.
  return known.length > 0
    ? `names no channel in ASSAY_CHANNELS; use one of ${known.join(", ")}`
    : "names no channel, as ASSAY_CHANNELS has none; set it to name=slack:URL, name=webhook:URL or name=email:URL";
}
