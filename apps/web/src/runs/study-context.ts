import type { OutcomeInfo } from "@ceteris/engine";
import type { StudyResult } from "@ceteris/features/study";
import { createContext, use } from "react";
import { useApi } from "../api/queries";

export const StudyContext = createContext<StudyResult | null>(null);

export function useStudy(): StudyResult {
  const study = use(StudyContext);
  if (!study) throw new Error("This view belongs under a study.");
  return study;
}

export function useOutcomes(): OutcomeInfo[] {
  return useApi("GET /api/studies/{name}/measured", { name: useStudy().study }).data ?? [];
}

/** The options of a list that grows while its study runs. */
export function whileRunning({ status }: StudyResult): { refresh(): number | false; keep: true } {
  return { refresh: () => status === "running" && 4000, keep: true };
}

/** What the study's game calls the stretch that a replay spans, such as a day. */
export function useRoundName(): string {
  const { game, scene } = useStudy().spec;
  const known = useApi("GET /api/catalog", {}).data?.games.find(({ name }) => name === game);
  return scene ? "treated turn" : (known?.roundName ?? "round");
}
