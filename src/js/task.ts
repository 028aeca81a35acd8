// The former names of job.ts.

export { closeJob as closeTask, openJob as openTask, withJob as withTask } from "./job.js";
export { encode, type Piece, type Report, runBlocking, type Work, workFor, workOf } from "./job.js";
export type { JobSpec as TaskSpec } from "./job.js";
