import type { Tally } from '../tally';

export type Line = Record<string, unknown>;

/** Whether a turn's id is new, was met earlier in this log, or is counted under another log. */
export type Sighting = 'new' | 'repeated' | 'replayed';

export interface LogContext {
  tally: Tally;
  sight(turnId: string): Sighting;
  /** True the first time that this log names a call. */
  isNewCall(callId: string): boolean;
}

/** Reads the lines of one log that are in its format. */
export interface LogFormat {
  /** False for a line that is not in this format. */
  read(line: Line): boolean;
  finish?(): void;
}
