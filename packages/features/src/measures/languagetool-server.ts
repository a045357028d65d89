import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { InputError } from "@ceteris/input";
import { runInstaller, works } from "./programs";

const VERSION = "6.8";
const START_MS = 120_000;

/** English, and the three languages without which the server's detector won't start: a fraction of the whole. */
const LANGUAGES = ["en", "ca", "es", "pt"].map(
  (code) =>
    `<dependency><groupId>org.languagetool</groupId><artifactId>language-${code}</artifactId><version>${VERSION}</version></dependency>`,
);

const POM = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>ceteris</groupId><artifactId>languagetool</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.languagetool</groupId><artifactId>languagetool-server</artifactId><version>${VERSION}</version>
      <exclusions><exclusion><groupId>org.languagetool</groupId><artifactId>language-all</artifactId></exclusion></exclusions>
    </dependency>
    ${LANGUAGES.join("\n    ")}
  </dependencies>
</project>
`;

export async function installServer(folder: string): Promise<string> {
  // On Windows, Maven is a batch file, which only the shell can start.
  const [maven, ...first] = process.platform === "win32" ? (["cmd", "/c", "mvn"] as const) : (["mvn"] as const);
  if (!works("java", "-version") || !works(maven, ...first, "--version"))
    throw new InputError("It needs Java 17 or later and Maven on the PATH. Or set LANGUAGETOOL_URL to a server.");
  await writeFile(join(folder, "pom.xml"), POM);
  await runInstaller(maven, [...first, "-B", "-q", "dependency:copy-dependencies", "-DoutputDirectory=lib"], {
    cwd: folder,
  });
  return `LanguageTool ${VERSION}`;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Runs the installed server, on loopback only, for as long as `use` takes. */
export async function withServer<T>(folder: string, use: (url: string) => Promise<T>): Promise<T> {
  const port = await freePort();
  const main = ["org.languagetool.server.HTTPServer", "--port", String(port)];
  const java = spawn("java", ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-cp", join("lib", "*"), ...main], { cwd: folder });
  const stop = (): boolean => java.kill("SIGKILL");
  process.once("exit", stop);
  const slow = setTimeout(stop, START_MS);
  try {
    await new Promise<void>((resolve, reject) => {
      let fault = "";
      for (const input of [java.stdout, java.stderr]) {
        createInterface({ input }).on("line", (line) => {
          if (line.includes("Server started")) resolve();
          if (/^(Error|Caused by|Exception in thread "main")/.test(line)) fault = line.slice(0, 300);
        });
      }
      java.on("error", () => reject(new Error("Java can't be started. Is it on the PATH?")));
      java.on("close", () => reject(new Error(`The server didn't start. ${fault}`.trim())));
    });
    clearTimeout(slow);
    return await use(`http://127.0.0.1:${port}`);
  } finally {
    clearTimeout(slow);
    process.off("exit", stop);
    stop();
  }
}
