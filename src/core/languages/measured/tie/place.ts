import { folded } from '../source/part';
import type { Sought } from './targets';
import { DESCRIPTION, STRUCTURE } from './vocabulary';

/** Where in a tool's definition a part of its source stands. */
export interface Place {
  /** The keys, fields and types on the way to it, as they are written. */
  keys: string[];
  /** The key right over it, where that says "description". */
  label?: string;
  /** The next key is a parameter's name. */
  inProperties?: boolean;
  /** It is inside an expression that makes a text in a way that we don't follow. */
  fragment?: boolean;
  /** It is assigned afterwards, over what was there. */
  assigned?: boolean;
}

export const TOP: Place = { keys: [] };

/** Under a key that may name a parameter, say "description", or only lead into the schema. */
export function underKey(place: Place, key: string, sought: Sought): Place {
  const word = folded(key);
  // A parameter may well be called "description".
  if (place.inProperties && sought.keys.has(word)) return underName(place, key);
  const keys = keysOf(place);
  if (DESCRIPTION.test(word)) return { keys, label: key };
  if (!STRUCTURE.test(word) || (sought.keys.has(word) && !/^(items|properties)$/.test(word)))
    return underName(place, key);
  return { keys, inProperties: /^(?!additional|pattern).*(properties|props|shape)$/.test(word) };
}

/** Under what can only be the name of a parameter or a type. */
export function underName(place: Place, name: string): Place {
  return { keys: [...keysOf(place), name] };
}

/** A "description" key with another key under it is a parameter of that name. */
function keysOf({ keys, label }: Place): string[] {
  return label === undefined ? keys : [...keys, label];
}
