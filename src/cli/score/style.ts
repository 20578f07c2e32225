import { styleText } from "node:util";
import type { ScoreBand } from "../../model/vocabulary.js";

export type Style = "green" | "yellow" | "red" | "dim" | "bold";
export type Styler = (style: Style, text: string) => string;

const BAND_STYLES: Record<ScoreBand, Style> = { GREEN: "green", AMBER: "yellow", RED: "red" };

export function stylerFor({ colour }: { colour: boolean }): Styler {
  return (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text);
}

export function styleOf(band: ScoreBand | null): Style {
  return band ? BAND_STYLES[band] : "dim";
}
