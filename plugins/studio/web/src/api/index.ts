/** What the studio's server answers. The plan and the metrics are the command line's own JSON. */
import { fileApi } from "./files";
import { planApi } from "./plan";
import { runApi } from "./run";

export { CONFLICT, NOT_FOUND, Refused } from "./client";
export type * from "./files";
export type * from "./plan";
export type * from "./run";

export const api = { ...fileApi, ...planApi, ...runApi };
