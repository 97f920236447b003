import { FILLERS, MOST_AREAS, UNSPACED, VERBS } from '../sdks/mcp/catalog-words';

/** The search of the catalog's module. sdks/mcp/catalog-class.ts has the same in Python. */
export const SEARCH_SOURCE = String.raw`const MOST_RESULTS = 5;
const MOST_CHARACTERS = 4000;
const FILLERS = ${`\`${FILLERS}\``};
/** The verbs of one line stand for each other. */
const VERBS = ${`\`${VERBS}\``};
/** Scripts with no spaces between words, which are matched by pairs of characters. */
const UNSPACED = /[${UNSPACED}]+/g;

const fillers = new Set(FILLERS.split(/\s+/));
const synonyms = VERBS.split("\n").map(termsOf);

function spaced(text«: string»)«: string» {
  return text.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase();
}

/** Each name's first noun, then its next. */
function areasOf(names«: string[]»)«: string» {
  const skipped = new Set((FILLERS + VERBS).split(/\s+/));
  const nouns = names.map((name) => spaced(name).split(/[^a-z\d]+/).filter((word) => !skipped.has(word)));
  const all = new Set([0, 1, 2].flatMap((at) => nouns.flatMap((words) => words[at] ?? [])));
  return Array.from(all).filter((word) => !all.has(word + "s")).slice(0, ${MOST_AREAS}).join(", ");
}

/** A text's words, without their endings. */
function termsOf(text«: string»)«: string[]» {
  const pairs = (run«: string») => run.split("").map((_, at) => run.slice(Math.max(0, at - 1), at + 1));
  const words = spaced(text.normalize("NFKC"))
    .replace(UNSPACED, (run) => ["", ...pairs(run).slice(run.length > 1 ? 1 : 0), ""].join(" "))
    .split(/[^\p{L}\p{M}\p{N}]+/u);
  return words
    .filter((word) => !fillers.has(word))
    .map((word) => word.replace(/(?<=...)(ies|ing|ed|es|(?<!s)s|e|y)$/, ""));
}

/** How often the words have a term. A synonym or a part of a word counts for less. */
function countOf(term«: string», words«: string[]»)«: number» {
  const alike = synonyms.find((group) => group.includes(term)) ?? [];
  const overlaps = (word«: string») =>
    Math.min(term.length, word.length) > 3 && (word.includes(term) || term.startsWith(word));
  const weightOf = (word«: string») => (word === term ? 1 : overlaps(word) ? 0.5 : alike.includes(word) ? 0.2 : 0);
  return words.reduce((sum, word) => sum + weightOf(word), 0);
}

/** BM25 over names, descriptions and parameters. A tool fits where more than a stray word does. */
function rank(tools«: Tool[]», query«: string»)«: { tool: Tool; score: number; fits: boolean }[]» {
  const terms = Array.from(new Set(termsOf(query)));
  const nouns = terms.filter((term) => !synonyms.flat().includes(term));
  const entries = tools.map((tool) => ({
    tool,
    name: termsOf(tool.name),
    text: termsOf(tool.description ?? ""),
    parameters: termsOf(parametersOf(tool)),
    score: 0,
    hits: 0,
  }));
  const usual = entries.reduce((sum, { text }) => sum + text.length, 1) / entries.length;
  for (const term of terms) {
    const counts = entries.map(
      ({ name, text, parameters }) =>
        2 * countOf(term, name) +
        countOf(term, text) / (0.25 + (0.75 * text.length) / usual) +
        0.3 * Math.min(1, countOf(term, parameters)),
    );
    const spread = counts.reduce((sum, count) => sum + Math.min(1, count), 0);
    const rarity = Math.log(1 + (entries.length - spread + 0.5) / (spread + 0.5));
    entries.forEach((entry, at) => {
      const count = counts[at] ?? 0;
      entry.score += (rarity * count) / (count + 1.2);
      // One word is enough in a name, and so is one pair of Chinese or Korean characters.
      const isTelling = term >= "\u30a0" || entry.name.some((word) => word.startsWith(term));
      if (count > 0 && (nouns.length === 0 || nouns.includes(term))) entry.hits += isTelling ? 2 : 1;
    });
  }
  const fits = entries.some(({ hits }) => hits >= (nouns.length > 1 ? 2 : 1));
  const shareAsked = (name«: string[]») => name.filter((word) => countOf(word, terms) > 0).length / (name.length || 1);
  return entries
    .map(({ tool, name, score }) => ({ tool, score: score * (1 + 0.3 * shareAsked(name) + 0.5 * shareQuoted(tool, query)), fits: fits && score > 0 }))
    .sort((a, b) => b.score - a.score);
}

/** How many of the query's words, and pairs of words, a description has just as they are. */
function shareQuoted({ description = "" }«: Tool», query«: string»)«: number» {
  const wordsOf = (text«: string»)«: string[]» => text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const [words, text] = [wordsOf(query), ["", ...wordsOf(description), ""].join(" ")];
  const pairs = words.slice(1).map((word, at) => [words[at], word].join(" "));
  return [...words, ...pairs].filter((one) => text.includes(" " + one + " ")).length / (words.length || 1);
}

function parametersOf({ inputSchema }«: Tool»)«: string» {
  const keywords = /"(type|description)":("(string|number|integer|boolean|array|object)")?/g;
  return JSON.stringify(inputSchema?.["properties"] ?? {}).replace(keywords, "");
}

/** One tool, whole. A long one comes as pieces of its JSON, of which NAME#2 gives the second. */
function pieceOf({ name, description, inputSchema }«: Tool», at«: number»)«: string» {
  const reply = (tool«: object») => JSON.stringify({ tools: [tool], others: [] });
  const whole = { name, description, inputSchema };
  if (reply(whole).length <= MOST_CHARACTERS) return reply(whole);
  const pieces = JSON.stringify(whole).match(/(?:[^"\\]{1,2}|["\\]){1,1800}/g) ?? [];
  const note = at < pieces.length ? ["Search for ", name, "#", at + 1, " to read on."].join("") : "This is the last piece.";
  return reply({ name, piece: pieces[at - 1], note });
}

/** The best matches, in full while there is room, then other names. A name gives that tool alone. */
function search(tools«: Tool[]», query«: string»)«: string» {
  const [asked, piece] = query.trim().split("#");
  const named = tools.find(({ name }) => name === asked);
  if (named) return pieceOf(named, Number(piece) || 1);
  const ranked = rank(tools, query.slice(0, 1000));
  const best = ranked.filter(({ fits }) => fits).slice(0, MOST_RESULTS).map(({ tool }) => tool);
  const note = "Search for this name to get its parameters.";
  const found«: object[]» = best.map(({ name, description = "" }) => ({ name, description: description.slice(0, 160), note }));
  const others«: string[]» = [];
  const reply = () => JSON.stringify({ tools: found, others });
  best.forEach(({ name, description, inputSchema }, at) => {
    const brief = found.splice(at, 1, { name, description, inputSchema });
    if (reply().length > MOST_CHARACTERS) found.splice(at, 1, ...brief);
  });
  for (const { tool } of ranked.slice(best.length, best.length > 0 ? 20 : undefined))
    if (reply().length + tool.name.length + 3 <= MOST_CHARACTERS) others.push(tool.name);
  return reply();
}
`;
