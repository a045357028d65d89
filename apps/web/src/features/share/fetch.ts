import { answer } from "./answers";
import { readFile } from "./files";

function refusal(code: string, message: string): Response {
  return Response.json({ error: { code, message } }, { status: 404 });
}

/** The build puts this in place of the browser's own, so the dashboard's client reads files without knowing it. */
export async function fetch(address: string): Promise<Response> {
  try {
    const reply = await answer(readFile, address);
    return reply === undefined ? refusal("not_found", "This is not in the shared study.") : Response.json(reply);
  } catch (error) {
    return refusal("unreadable", (error as Error).message);
  }
}
