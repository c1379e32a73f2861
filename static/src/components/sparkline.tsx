const HEIGHT = 24;

/** The shape of a figure over the period; the page's chart has the numbers. */
export function Sparkline({ values }: { values: number[] }) {
  const peak = Math.max(...values);
  if (values.length < 2 || peak <= 0) return null;
  const width = values.length - 1;
  const points = values
    .map((value, x) => `${x},${(HEIGHT * (1 - value / peak)).toFixed(1)}`)
    .join(" ");
  return (
    <svg
      class="q-sparkline"
      viewBox={`0 0 ${width} ${HEIGHT}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <polygon points={`0,${HEIGHT} ${points} ${width},${HEIGHT}`} />
      <polyline points={points} />
    </svg>
  );
}
