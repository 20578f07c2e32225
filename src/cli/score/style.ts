import { styleText } from "node:util";
import type { ScoreBand } from "../../model/vocabulary.js";

export type Style = "green" | "yellow" | "red" | "dim" | "bold";
export type Styler = (style: Style, text: string) => string;

const BAND_STYLES: Record<ScoreBand, Style> = { GREEN: "green", AMBER: "yellow", RED: "red" };

export function stylerFor({ colour }: { colour: boolean }): Styler {
  return (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text);
}

interface Rated {
  band: ScoreBand | null;
  confidence: { low: boolean } | null;
}

/** Green has to be earned with evidence. Amber and red are bad news however little is known, so they stay. */
export function ratingOf({ band, confidence }: Rated): { word: string; style: Style } {
  if (!band) return { word: "", style: "dim" };
  if (band === "GREEN" && confidence?.low) return { word: "unverified", style: "yellow" };
  return { word: band.toLowerCase(), style: BAND_STYLES[band] };
}
