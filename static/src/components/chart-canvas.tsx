/** What every chart shares: its canvas, and axes and a tooltip in the theme's colours. */

import { Chart, type ChartData, type ChartOptions, LinearScale, Tooltip } from "chart.js";
import { useContext, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ThemeContext } from "../state/theme";
import { type Colour, colourProperty } from "./colours";

Chart.register(LinearScale, Tooltip);

function chartLook(style: CSSStyleDeclaration) {
  const token = (name: string) => style.getPropertyValue(name);
  const font = { family: style.fontFamily, size: 12 };
  const ticks = { color: token("--q-muted"), font };
  return {
    colour: (name: Colour) => token(colourProperty(name)),
    x: {
      grid: { display: false },
      border: { color: token("--q-line-strong") },
      ticks: { ...ticks, maxRotation: 0, autoSkipPadding: 24 },
    },
    y: {
      grid: { color: token("--q-line"), drawTicks: false },
      border: { display: false },
      ticks: { ...ticks, padding: 8, maxTicksLimit: 6 },
    },
    tooltip: {
      backgroundColor: token("--q-tooltip"),
      padding: 10,
      boxPadding: 4,
      multiKeyBackground: "transparent",
      titleFont: { ...font, weight: 600 },
      bodyFont: font,
      footerFont: { ...font, weight: 600 },
    },
  };
}

export type ChartLook = ReturnType<typeof chartLook>;

export interface ChartContent<Type extends "bar" | "line"> {
  data: ChartData<Type>;
  options: ChartOptions<Type>;
}

interface ChartCanvasProps<Type extends "bar" | "line"> {
  type: Type;
  /** What a screen reader says in place of the picture. */
  description: string;
  draw(look: ChartLook): ChartContent<Type>;
}

export function ChartCanvas<Type extends "bar" | "line">({
  type,
  description,
  draw,
}: ChartCanvasProps<Type>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<Type>>();
  // A change of theme has to draw the chart again.
  useContext(ThemeContext);

  useLayoutEffect(() => () => chart.current?.destroy(), []);

  useEffect(() => {
    if (!canvas.current) return;
    const { data, options: own } = draw(chartLook(getComputedStyle(canvas.current)));
    const options = { ...own, animation: false, maintainAspectRatio: false };
    if (chart.current) Object.assign(chart.current, { data, options }).update();
    else chart.current = new Chart(canvas.current, { type, data, options });
  });

  return (
    <div class="q-chart-canvas" role="img" aria-label={description}>
      <canvas ref={canvas} />
    </div>
  );
}
