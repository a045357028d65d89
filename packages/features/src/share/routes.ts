import { namePath, route } from "@ceteris/runner";
import { zipSync } from "fflate";
import { z } from "zod";
import { studyNamed } from "../study";
import { siteOf } from "./site";

export const SHARE_ROUTES = {
  "GET /api/studies/{name}/site.zip": route({
    summary: "A static site of the study, with its texts. While its effects are hidden, it has the first page alone.",
    path: namePath,
    produces: "application/zip",
    reply: z.file(),
    async handle(services, { path, signal }) {
      const { about, files } = await siteOf(services, await studyNamed(services.database, path.name), signal);
      const name = `${about.study}-site`;
      // Nearly all of it is compressed already.
      const zip = zipSync({ [name]: Object.fromEntries(files) }, { level: 0 });
      const headers = {
        "content-type": "application/zip",
        "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(name)}.zip`,
        "cache-control": "no-store",
      };
      return new Response(zip, { headers });
    },
  }),
};
