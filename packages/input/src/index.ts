export { type Packed, pack, unpack } from "./across-threads";
export { columnsOf } from "./columns";
export { errorCode, HiddenError, InputError, NotFoundError, unlessRefused } from "./errors";
export { fieldKey, fitted, shapeOf } from "./fields";
export { BYTE_ORDER_MARK, formatFile, formatTable, needsByteOrderMark } from "./format-table";
export { type Locate, nowhere, type Path, parseInput, quote, refuse, suggest } from "./issues";
export { namedObject } from "./named-object";
export { type Fields, parseFields } from "./parse-fields";
export { parseTable, type Table, type TableRow } from "./parse-table";
export { checkSize, decodeText, readBytes, readText } from "./read-text";
export {
  type CsvRecord,
  columnKey,
  findHeader,
  type Layout,
  LINE_END,
  MOST_TITLE_LINES,
  quoteError,
  splitRecords,
} from "./records";
