import type { Range } from '../../base/text/source';

/** The text in one declaration or file that a surface may send, and that its figure leaves out. */
export interface WatchedText {
  file: string;
  /** The declaration's name. Empty where there is none. */
  holder: string;
  /** Of its longest piece. */
  range: Range;
  text: string;
  /** Without white space, so that neither formatting nor a change of model moves it. */
  characters: number;
  /** The part that could not be followed, for people. */
  behind: string;
}

/** By surface id, and then by place: `file#declaration`, or `file`. */
export type Watched = Map<string, Map<string, WatchedText>>;

/** As a lock keeps them. */
export function charactersIn(places = new Map<string, WatchedText>()): Map<string, number> {
  return new Map([...places].map(([key, { characters }]) => [key, characters]));
}
