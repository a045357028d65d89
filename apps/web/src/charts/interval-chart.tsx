import type { ComponentProps, ReactNode } from "react";
import { Link } from "../ui";
import { spanOf, ticksOver } from "./axes";
import styles from "./chart.module.css";
import { ChartFrame, swatch } from "./chart-frame";
import {
  CHARACTER,
  type IntervalRow,
  type Layout,
  LINE,
  layoutOf,
  type Mark,
  type PlacedRow,
  type PlacedText,
} from "./interval-layout";

/** Estimates on one axis. */
export interface IntervalPlot {
  rows: readonly IntervalRow[];
  /** The titles of the rows' cells. */
  headers?: readonly string[];
  axis?: string;
  tick(value: number): string;
  /** By default they are round numbers that cover zero, all that is drawn, and `reach`. */
  ticks?: readonly number[];
  reach?: readonly number[];
  /** Values marked with a dashed line. */
  guides?: readonly number[];
  /** Shades this far on each side of zero. */
  band?: number;
}

const BAND = { fill: "var(--grey)", fillOpacity: 0.16 };
const GUIDE = { stroke: "var(--grey)", strokeDasharray: "3 3" };
const NARROWEST_PLOT = 300;
const PLOT_GAP = 36;

function Point({ x, y, mark = "filled" }: { x: number; y: number; mark?: Mark }): ReactNode {
  if (mark === "diamond") return <path d={`M${x} ${y - 6}l6 6l-6 6l-6 -6z`} fill="var(--orange)" />;
  const fill = mark === "filled" ? "var(--blue)" : "var(--surface)";
  return <circle data-estimate cx={x} cy={y} r={4} stroke="var(--blue)" strokeWidth={2} fill={fill} />;
}

function Reference({ x, y, span }: { x: number; y: number; span?: readonly number[] }): ReactNode {
  if (!span) return <path d={`M${x} ${y - 6}v12`} stroke="var(--orange)" strokeWidth={2} />;
  return (
    <g stroke="var(--orange)" strokeWidth={1.5}>
      <path d={`M${span[0]} ${y}H${span[1]}`} strokeDasharray="3 2" />
      <path d={`M${x - 4} ${y}l4 -4l4 4l-4 4z`} fill="var(--orange)" />
    </g>
  );
}

/** The marks, as a legend shows them. */
export const KEYS = {
  filled: <Point x={11} y={6} />,
  hollow: <Point x={11} y={6} mark="hollow" />,
  diamond: <Point x={11} y={6} mark="diamond" />,
  guide: <path d="M11 0v12" {...GUIDE} />,
  band: swatch(BAND.fill, 2 * BAND.fillOpacity),
  reference: <Reference x={11} y={6} />,
  referenceInterval: <Reference x={11} y={6} span={[0, 22]} />,
};

function Texts({ texts, linked }: { texts: readonly PlacedText[]; linked?: boolean }): ReactNode {
  const looks = {
    heading: styles.heading,
    header: `${styles.number} ${styles.faint}`,
    name: linked ? styles.link : undefined,
    number: styles.number,
    detail: styles.faint,
  };
  return texts.map(({ text, x, y, kind }) => (
    <text key={`${x} ${y}`} x={x} y={y + 4} className={looks[kind]}>
      {text}
    </text>
  ));
}

function Row({ placed, x, width }: { placed: PlacedRow; x(value: number): number; width: number }): ReactNode {
  const { row, top, height, middle, texts } = placed;
  const { estimate, ci, mark, reference, href, description } = row;
  const stroke = mark === "diamond" ? "var(--orange)" : "var(--blue)";
  const drawn = (
    <g>
      {description && <title>{description}</title>}
      <rect y={top} width={width} height={height} rx={4} fill="var(--blue)" fillOpacity={0} />
      <Texts texts={texts} linked={Boolean(href)} />
      {ci && (
        <path d={`M${x(ci[0])} ${middle - 4}v8m0 -4H${x(ci[1])}m0 -4v8`} fill="none" stroke={stroke} strokeWidth={2} />
      )}
      {estimate !== null && <Point x={x(estimate)} y={middle} mark={mark} />}
      {reference && (
        <Reference x={x(reference.estimate)} y={middle + (reference.ci ? 11 : 0)} span={reference.ci?.map(x)} />
      )}
    </g>
  );
  if (!href) return drawn;
  return (
    <Link href={href} className={styles.row} aria-label={description}>
      {drawn}
    </Link>
  );
}

function Plot({ plot, layout, width }: { plot: IntervalPlot; layout: Layout; width: number }): ReactNode {
  const { tick, reach = [], guides = [], band = 0 } = plot;
  const { wide, left, right, headings, rows, bottom } = layout;
  const values = plot.rows
    .flatMap((row) => [row, row.reference ?? row])
    .flatMap(({ estimate, ci }) => [estimate ?? 0, ...(ci ?? [])]);
  const ticks = plot.ticks ?? ticksOver([...values, ...reach, ...guides, -band, band], right - left > 400 ? 8 : 4);
  const [low, high] = spanOf(ticks);
  const x = (value: number): number => left + ((value - low) / (high - low)) * (right - left);
  const every = Math.ceil(
    (CHARACTER * Math.max(...ticks.map((value) => tick(value).length + 1)) * (ticks.length - 1)) / (right - left),
  );
  return (
    <>
      {rows.map(({ top, height, middle }) => {
        // A narrow plot has text between its intervals, so its lines break there.
        const [from, length] = wide ? [top, height] : [middle - 7, 14];
        const upright = (at: readonly number[]): string => at.map((value) => `M${x(value)} ${from}v${length}`).join("");
        return (
          <g key={top}>
            {band > 0 && <rect x={x(-band)} y={from} width={x(band) - x(-band)} height={length} {...BAND} />}
            {!wide && <path d={`M${left} ${middle}H${right}`} stroke="var(--line)" />}
            <path d={upright(ticks)} stroke="var(--line)" />
            {low <= 0 && <path d={upright([0])} stroke="var(--grey)" />}
            <path d={upright(guides)} {...GUIDE} />
          </g>
        );
      })}
      <Texts texts={headings} />
      {rows.map((placed) => (
        <Row key={placed.top} placed={placed} x={x} width={width} />
      ))}
      <g textAnchor="middle">
        {ticks
          .filter((_, index) => (index - ticks.indexOf(0)) % every === 0)
          .map((value) => (
            <text key={value} x={x(value)} y={bottom + LINE} className={styles.faint}>
              {tick(value)}
            </text>
          ))}
        <text x={(left + right) / 2} y={bottom + 2 * LINE} className={styles.faint}>
          {plot.axis}
        </text>
      </g>
    </>
  );
}

function Plots({ plots, title, width }: { plots: readonly IntervalPlot[]; title: string; width: number }): ReactNode {
  const across = Math.max(1, Math.min(4, plots.length, Math.floor((width + PLOT_GAP) / (NARROWEST_PLOT + PLOT_GAP))));
  const each = (width + PLOT_GAP) / across - PLOT_GAP;
  const laidOut = plots.map((plot) => ({ plot, layout: layoutOf(plot.rows, each, plot.headers) }));
  const height = LINE + Math.max(...laidOut.map(({ plot, layout }) => layout.bottom + (plot.axis ? 2 : 1) * LINE));
  return (
    // biome-ignore lint/a11y/useSemanticElements: as an image, its rows and links would be hidden from a screen reader.
    <svg width={width} height={Math.ceil(plots.length / across) * height - LINE / 2} role="group" aria-label={title}>
      {laidOut.map((one, at) => (
        <g key={at} transform={`translate(${(at % across) * (each + PLOT_GAP)} ${Math.floor(at / across) * height})`}>
          <Plot {...one} width={each} />
        </g>
      ))}
    </svg>
  );
}

type Props = Omit<ComponentProps<typeof ChartFrame>, "children"> & { plots: readonly IntervalPlot[] };

/** Estimates with their intervals. Names and numbers are drawn in the chart itself, so that a saved copy has them. */
export function IntervalChart({ plots, ...frame }: Props): ReactNode {
  return <ChartFrame {...frame}>{(width) => <Plots plots={plots} title={frame.title} width={width} />}</ChartFrame>;
}
