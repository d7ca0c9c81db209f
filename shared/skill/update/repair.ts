import * as z from "zod/mini";
export const gapWork = z.looseObject({ id: z.string() });
