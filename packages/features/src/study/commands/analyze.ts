import { analyzeTable, nounsOf, readStudyFile } from "@ceteris/experiment";
import type { AddCommand } from "@ceteris/runner";
import { names, type OutputOptions, pairs, paragraphs, print, reportSkippedColumns } from "@ceteris/terminal";
import { describeEffects } from "./effects";

interface AnalyzeOptions extends OutputOptions {
  control?: string;
  contrast?: [string, string][];
  primary?: string[];
  byModel?: boolean;
  spec?: string;
}

async function analyzeFile(file: string, options: AnalyzeOptions): Promise<void> {
  const spec = options.spec ? (await readStudyFile(options.spec)).spec : undefined;
  const analysis = await analyzeTable(file, { ...options, contrasts: options.contrast, spec });
  reportSkippedColumns(analysis.skippedColumns ?? [], "no numbers");
  print(options, analysis, () =>
    paragraphs(
      analysis.simulated && "Simulated: these results say nothing about any language model.",
      analysis.pooledModels &&
        `Each effect is a mean over the units of ${analysis.pooledModels.join(", ")}. --by-model takes them apart.`,
      describeEffects(analysis, nounsOf(spec)),
    ),
  );
}

export function addAnalyze(command: AddCommand): void {
  command("analyze <outcomes.csv>", "compute effects from a table of outcomes; needs no database")
    .option("--control <arm>", 'the control arm (default: "control")')
    .option("--contrast <A,B>", "also test A minus B; may be repeated", pairs)
    .option("--primary <X,Y>", "the primary outcomes", names)
    .option("--by-model", "give each model its own effects, and test whether they differ")
    .option("--spec <study.yaml>", "analyze exactly as this study does")
    .action(analyzeFile);
}
