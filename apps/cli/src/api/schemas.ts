// The published types that come from zod schemas. The build writes this file's declarations from `SCHEMAS`, in full.
import { studySchema, tableAnalysisSchema } from "@ceteris/experiment";
import { studyResultSchema } from "@ceteris/features/study";
import { z } from "zod";

export type StudyFields = z.input<typeof studySchema>;
export type StudyResult = z.output<typeof studyResultSchema>;
export type TableAnalysis = z.output<typeof tableAnalysisSchema>;

/** The draft that editors know best. */
const target = "draft-7";

export const SCHEMAS = {
  StudyFields: z.toJSONSchema(studySchema, { target, io: "input" }),
  // A schema with an id would become a bare reference to itself, which the generator can't follow.
  StudyResult: z.toJSONSchema(z.object(studyResultSchema.shape), { target }),
  TableAnalysis: z.toJSONSchema(tableAnalysisSchema, { target }),
};
