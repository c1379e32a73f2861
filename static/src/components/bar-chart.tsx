import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartOptions,
  LinearScale,
  Tooltip,
} from "chart.js";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useI18n } from "../i18n/context";
import { ThemeContext } from "../state/theme";
import { type Colour, colourProperty, Swatch } from "./colours";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Tooltip);

export interface BarSeries {
  key: string;
  label: string;
  colour: Colour;
  values: (number | null)[];
}

interface BarChartProps {
  /** What a screen reader says in place of the picture. */
  description: string;
  /** For each bar, a short name for the axis and a full one for its tooltip. */
  bars: { tick: string; title: string }[];
  series: BarSeries[];
  formatValue(value: number): string;
  /** For counts, whose axis has no halves. */
  whole?: boolean;
}

const sum = (values: (number | null)[]) =>
  values.reduce<number>((total, value) => total + (value ?? 0), 0);

function chartOptions(
  { bars, formatValue, whole }: BarChartProps,
  style: CSSStyleDeclaration,
  { t, format }: ReturnType<typeof useI18n>,
): ChartOptions<"bar"> {
  const token = (name: string) => style.getPropertyValue(name);
  const font = { family: style.fontFamily, size: 12 };
  const ticks = { color: token("--q-muted"), font };
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", intersect: false },
    datasets: { bar: { maxBarThickness: 56, categoryPercentage: 0.9, barPercentage: 0.86 } },
    scales: {
      x: {
        stacked: true,
        grid: { display: false },
        border: { color: token("--q-line-strong") },
        ticks: { ...ticks, maxRotation: 0, autoSkipPadding: 24 },
      },
      y: {
        stacked: true,
        grid: { color: token("--q-line"), drawTicks: false },
        border: { display: false },
        ticks: {
          ...ticks,
          padding: 8,
          maxTicksLimit: 6,
          precision: whole ? 0 : 2,
          callback: (value) => format.decimal(Number(value)),
        },
      },
    },
    plugins: {
      tooltip: {
        backgroundColor: token("--q-tooltip"),
        padding: 10,
        boxPadding: 4,
        multiKeyBackground: "transparent",
        titleFont: { ...font, weight: 600 },
        bodyFont: font,
        footerFont: { ...font, weight: 600 },
        filter: (item) => Boolean(item.raw),
        itemSort: (a, b) => b.datasetIndex - a.datasetIndex,
        callbacks: {
          title: ([item]) => (item ? bars[item.dataIndex]?.title : undefined),
          label: (item) => `${item.dataset.label}: ${formatValue(Number(item.raw))}`,
          footer: (items) =>
            items.length > 1
              ? `${t("table.total")}: ${formatValue(sum(items.map((item) => Number(item.raw))))}`
              : "",
        },
      },
    },
  };
}

/** Stacked bars, with a legend that gives each series' total and hides or shows it. */
export function BarChart(props: BarChartProps) {
  const { description, bars, series, formatValue } = props;
  const i18n = useI18n();
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<"bar">>();
  const [hidden, setHidden] = useState<string[]>([]);
  // A change of theme has to draw the chart again.
  useContext(ThemeContext);

  useLayoutEffect(() => () => chart.current?.destroy(), []);

  useEffect(() => {
    if (!canvas.current) return;
    const style = getComputedStyle(canvas.current);
    const options = chartOptions(props, style, i18n);
    const data = {
      labels: bars.map(({ tick }) => tick),
      datasets: series
        .filter(({ key }) => !hidden.includes(key))
        .map(({ label, values, colour }) => ({
          label,
          data: values,
          backgroundColor: style.getPropertyValue(colourProperty(colour)),
        })),
    };
    if (chart.current) Object.assign(chart.current, { data, options }).update();
    else chart.current = new Chart(canvas.current, { type: "bar", data, options });
  });

  const toggle = (key: string) =>
    setHidden(hidden.includes(key) ? hidden.filter((other) => other !== key) : [...hidden, key]);

  return (
    <div class="q-chart">
      <div class="q-chart-canvas" role="img" aria-label={description}>
        <canvas ref={canvas} />
      </div>
      <ul class="q-legend">
        {series.map(({ key, label, colour, values }) => (
          <li key={key}>
            <button type="button" aria-pressed={!hidden.includes(key)} onClick={() => toggle(key)}>
              <Swatch colour={colour} />
              <bdi>{label}</bdi> <span>{formatValue(sum(values))}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
