import { type ReactNode, type SVGProps, use, useLayoutEffect, useRef, useState } from "react";
import { chartImage, pngFile, svgFile } from "../saving/chart-image";
import type { CsvRow } from "../saving/csv";
import { SaveButton, SaveCsv } from "../saving/save-button";
import { markedTitle, originOf, SourceContext } from "../saving/source";
import { Paragraphs, SimulatedTag } from "../ui";
import styles from "./chart.module.css";

/** A legend's entry. Its mark is drawn in a box of 22 by 12. */
export type Key = readonly [label: string, mark: ReactNode];

interface Props {
  title: string;
  hint?: string;
  tags?: ReactNode;
  controls?: ReactNode;
  legend?: readonly Key[];
  /** What a reader must know, shown under the chart and kept in a saved copy. */
  notes?: readonly string[];
  rows?(): CsvRow[];
  /** In less room than this, the chart scrolls sideways. */
  leastWidth?: number;
  children(width: number): ReactNode;
}

export function swatch(colour: string, opacity = 1): ReactNode {
  return <rect x={4} width={14} height={12} rx={2} fill={colour} fillOpacity={opacity} />;
}

export function stroke(look: SVGProps<SVGPathElement>): ReactNode {
  return <path d="M0 6h22" {...look} />;
}

export function ChartFrame(props: Props): ReactNode {
  const { title, hint, tags, controls, legend = [], notes = [], rows, leastWidth = 0, children } = props;
  const source = use(SourceContext);
  const figure = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    observer.observe(figure.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  function image(): SVGElement {
    const origin = source && originOf(source);
    const lines = [hint, ...notes, origin].filter((line) => typeof line === "string");
    return chartImage(figure.current as HTMLElement, markedTitle(source, title), lines);
  }

  return (
    <section className="panel">
      <header className="panel-head">
        <div className="row spread wide">
          <div className="row">
            <h2>{title}</h2>
            {tags}
            <SimulatedTag when={source?.simulated} />
          </div>
          <div className="row snug">
            <SaveButton subject={title} format="svg" make={() => svgFile(image())} />
            <SaveButton subject={title} format="png" make={() => pngFile(image())} />
            {rows && <SaveCsv subject={title} rows={rows} />}
          </div>
        </div>
        {hint && <p className="hint">{hint}</p>}
      </header>
      <div className="panel-body stack">
        {controls}
        <figure ref={figure} className={`stack tight ${styles.figure}`}>
          <div
            data-chart
            className={styles.chart}
            {...(width < leastWidth && { tabIndex: 0, style: { overflowX: "auto" } })}
          >
            {width > 0 && children(Math.max(width, leastWidth))}
          </div>
          {legend.length > 0 && (
            <ul data-legend className={styles.legend}>
              {legend.map(([label, mark]) => (
                <li key={label}>
                  <svg width={22} height={12} aria-hidden="true">
                    {mark}
                  </svg>
                  {label}
                </li>
              ))}
            </ul>
          )}
          <Paragraphs lines={notes} className="hint" />
        </figure>
      </div>
    </section>
  );
}
