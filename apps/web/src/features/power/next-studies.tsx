import type { PowerPlan } from "@ceteris/features/power";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { withQuery } from "../../api";
import { counted } from "../../format";
import { nounsOf, useStudy } from "../../runs";
import { Link } from "../../ui";

/** For each size that the plan gives, a link to the form with that study in it, where its cost is seen before it starts. */
export function NextStudies({ plan }: { plan: PowerPlan }): ReactNode {
  const { study, spec } = useStudy();
  const { needs, budget, outcome, effect, looks, mostGames } = plan;
  const sizes: [purpose: string, clusters: number | null | undefined, budgetUsd?: number][] = [
    ["to detect it", needs?.detect.games.value],
    ["to rule it out", needs?.ruleOut.games.value],
    ["for the budget", budget?.games, budget?.budgetUsd],
  ];
  // An effect is ruled out against the margin, which only an outcome with a verdict has.
  const margin = Object.hasOwn(spec.margins, outcome) ? effect : null;
  return (
    <div className="row">
      {sizes.map(([purpose, clusters, budgetUsd]) => {
        if (!clusters || clusters > mostGames) return null;
        const games = Math.ceil(clusters * (plan.scene?.itemsPerCluster ?? plan.gamesPerCluster ?? 1) - 1e-9);
        const href = withQuery("/new", { clone: study, games, outcome, margin, looks, budgetUsd });
        return (
          <Link key={purpose} className="button" href={href}>
            Set up {counted(games, nounsOf(spec).game)} {purpose} <ArrowRight />
          </Link>
        );
      })}
    </div>
  );
}
