/** Bars that repeat a number given in words beside them, so screen readers skip them. */

import type { Colour } from "./colours";

export function Meter({ fraction, colour = "blue" }: { fraction: number; colour?: Colour }) {
  return (
    <span class="q-meter" aria-hidden="true">
      {fraction > 0 && (
        <span data-colour={colour} style={{ width: `${Math.min(fraction, 1) * 100}%` }} />
      )}
    </span>
  );
}

export interface Share {
  key: string;
  value: number;
  colour: Colour;
}

export function ShareBar({ shares }: { shares: Share[] }) {
  return (
    <div class="q-share-bar" aria-hidden="true">
      {shares
        .filter(({ value }) => value > 0)
        .map(({ key, value, colour }) => (
          <span key={key} data-colour={colour} style={{ flexGrow: value }} />
        ))}
    </div>
  );
}
