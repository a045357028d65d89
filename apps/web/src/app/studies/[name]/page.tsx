import type { ReactNode } from "react";
import { ResultsPage } from "../../../results/results-page";

export default function Page(): ReactNode {
  return <ResultsPage />;
}
