import { type AddCommand, createGuard } from "@ceteris/runner";
import { columns, EXIT, type OutputOptions, print, readSettings } from "@ceteris/terminal";
import { type Diagnosis, diagnose } from "./doctor";

function describeDiagnosis({ checks }: Diagnosis): string {
  const rows = checks.flatMap(({ status, name, detail, fix }) => [
    [status, name, detail],
    ...(fix ? [["", "", fix]] : []),
  ]);
  const faults = checks.filter(({ status }) => status === "fault").length;
  return `${columns(rows, 3)}\n\n${faults || "No"} ${faults === 1 ? "fault" : "faults"} found.`;
}

async function doctor(options: OutputOptions & { model?: string[] }): Promise<void> {
  // A .env that can't be read is one more fault, and the environment is still checked.
  const env = await readSettings().catch(() => process.env);
  const moreSettings = [readSettings, () => createGuard("127.0.0.1", env.CETERIS_TOKEN)];
  const diagnosis = await diagnose(env, moreSettings, options.model);
  print(options, diagnosis, describeDiagnosis);
  if (!diagnosis.ok) process.exitCode = EXIT.failed;
}

export function addDoctor(command: AddCommand): void {
  command("doctor", "check the set-up and each provider that is set")
    .option("--model <provider/model...>", "also find out what these models take, with two small paid calls each")
    .action(doctor);
}
