// `word-diff` is left out, so that only the pages that show a diff load its styles and its library.

export { Button } from "./button";
export { Confirm } from "./confirm";
export { ConfusionTable } from "./confusion-table";
export { useDebounced } from "./debounced";
export { DialogButton } from "./dialog-button";
export { type Explain, type FieldFault, FieldScope, type Path, Within } from "./field-paths";
export {
  AmountInput,
  BudgetInput,
  Check,
  CountInput,
  Field,
  Input,
  type Labelled,
  Offers,
  type Option,
  Problem,
  Select,
  TextArea,
} from "./fields";
export { type Figure, Figures } from "./figures";
export { Link } from "./link";
export { Modal } from "./modal";
export { HasServer, NeedsServer, useHasServer } from "./needs-server";
export { PageHead } from "./page-head";
export { PagedList } from "./paged-list";
export { Panel } from "./panel";
export { Bullets, Empty, Failure, Loaded, Loading, Notice, Paragraphs } from "./states";
export { type Column, Pager, Table } from "./table";
export { TablePanel } from "./table-panel";
export { Segments, Tabs } from "./tabs";
export { SimulatedTag, StatusTag, Tag, type Tone } from "./tags";
export { Command, KnownOutcomes, Worded } from "./worded";
