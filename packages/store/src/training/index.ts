export { dropEntriesAfter, type Entries, findEntry, loadEntries, saveEntry } from "./entries";
