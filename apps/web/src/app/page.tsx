export { StudiesPage as default } from "../features/study/list/studies-page";
