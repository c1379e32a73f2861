/** The colours of data. styles/tokens.css gives each a value in either theme. */

export const SERIES_COLOURS = ["blue", "amber", "green", "pink", "sky"] as const;

export type Colour = (typeof SERIES_COLOURS)[number] | "red" | "grey";

export function colourProperty(colour: Colour): string {
  return `--q-${colour}`;
}

export function Swatch({ colour }: { colour: Colour }) {
  return <span class="q-swatch" data-colour={colour} />;
}
