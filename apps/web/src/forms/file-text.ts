/** A picked file's text, by the rule of the command line: UTF-8, or UTF-16 with a byte-order mark. */
export async function fileText(file: File): Promise<string> {
  // Unlike `file.text()`, a reader heeds the mark.
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file, "utf-8");
  });
  const text = reader.result;
  if (typeof text !== "string") throw new Error(`Can't read ${file.name}: the browser could not open it.`);
  if (text.includes("\0") || text.includes("\uFFFD"))
    throw new Error(`Can't read ${file.name}: it is not UTF-8 text. Save it as UTF-8 (in Excel, "CSV UTF-8").`);
  return text;
}
