export { ResultsPage as default } from "../../../features/study/results/results-page";
