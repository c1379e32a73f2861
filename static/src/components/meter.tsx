/** Bars that repeat a number given in words beside them, so screen readers skip them. */

import type { Colour } from "./colours";

interface MeterProps {
  /** Over 1, the bar is full. */
  fraction: number;
  colour?: Colour;
  /** A fraction to hold it against. */
  mark?: number;
}

export function Meter({ fraction, colour = "blue", mark }: MeterProps) {
  return (
    <span class="q-meter" aria-hidden="true">
      {fraction > 0 && (
        <span data-colour={colour} style={{ width: `${Math.min(fraction, 1) * 100}%` }} />
      )}
      {mark !== undefined && <i style={{ left: `${Math.min(mark, 1) * 100}%` }} />}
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
