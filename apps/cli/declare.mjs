// Writes the library's type declarations and the study file's JSON Schema. They import no package, so they hold anywhere.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { compile } from "json-schema-to-typescript";

/** @param {string} root */
export async function declare(root) {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
  const modules = ["index", "plugin"];
  const sources = modules.map((name) => `apps/cli/src/api/${name}.ts`);
  // The root `tsc` checks these files. Here each is only stripped to its types.
  const flags = "--ignoreConfig --noCheck --noResolve --declaration --isolatedDeclarations --emitDeclarationOnly";
  execFileSync(process.execPath, [tsc, ...sources, ...flags.split(" "), "--outDir", "dist"], {
    cwd: root,
    stdio: "inherit",
  });
  // Node's own resolution needs a path's ending.
  for (const file of modules.map((name) => join(root, "dist", `${name}.d.ts`)))
    writeFileSync(file, readFileSync(file, "utf8").replace(/(from "\.\/\w+)"/g, '$1.js"'));

  const { SCHEMAS } = await import(pathToFileURL(join(root, "dist", "schemas.js")).href);
  writeFileSync(join(root, "dist", "study.schema.json"), `${JSON.stringify(SCHEMAS.StudyFields, null, 2)}\n`);
  const options = { bannerComment: "", format: false, additionalProperties: false, ignoreMinAndMaxItems: true };
  let declarations = "";
  // Two schemas may each have a part of one name, so each gets a namespace.
  for (const [name, schema] of Object.entries(SCHEMAS)) {
    const types = await compile({ ...schema, title: name }, name, options);
    declarations += `declare namespace ${name}Parts {\n${types}}\nexport type ${name} = ${name}Parts.${name};\n`;
  }
  writeFileSync(join(root, "dist", "schemas.d.ts"), declarations);
}
