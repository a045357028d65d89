export { dropEntriesAfter, type Entries, loadEntries, saveEntry } from "./entries";
