/** Told of each step of long work. The command line draws it; the library is silent unless given one. */
export type Progress = (activity: string, done: number, total: number) => void;
