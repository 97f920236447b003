import {
  CALL_DESCRIPTION,
  FILLERS,
  MOST_AREAS,
  SEARCH_INTRO,
  UNSPACED,
  VERBS,
} from './catalog-words';

// The class that gives a FastMCP server a catalog. It is written into the server's own file, so it
// ships wherever that does.

const indented = (lines: string): string => lines.replaceAll('\n', '\n    ');

/** No statement is wrapped, so a formatter leaves it as it is at any line length from 88 up. */
const SOURCE = String.raw`class ToolCatalog(BM25SearchTransform):
    """Offers the moved tools through a search (footprint-catalog/3)."""

    FILLERS = """${indented(FILLERS)}"""
    # The verbs of one line stand for each other.
    VERBS = """${indented(VERBS)}"""
    # Scripts with no spaces between words, which are matched by pairs of characters.
    UNSPACED = r"[${UNSPACED}]+"
    MOST_CHARACTERS = 4000

    def __init__(self, server, moved):
        super().__init__()
        self.server = server
        self.moved = list(moved)
        self.fillers = set(self.FILLERS.split())
        self.synonyms = [self._terms(line) for line in self.VERBS.splitlines()]

    async def transform_tools(self, tools):
        listed = [each for each in tools if each.name not in self.moved]
        return [*listed, *map(self._own, await super().transform_tools([]))]

    async def get_tool(self, name, call_next, **options):
        found = await super().get_tool(name, call_next, **options)
        return self._own(found) if name in {"search_tools", "call_tool"} else found

    def _own(self, stock):
        from fastmcp.server.dependencies import get_context

        async def search_tools(query: str):
            tools = await self.get_tool_catalog(get_context())
            return self._reply([one for one in tools if one.name in self.moved], query)

        # FastMCP's own would run a listed tool too, past its permission prompt.
        async def call_tool(name: str, arguments: dict | None = None):
            if name not in self.moved:
                message = f"search_tools has no tool named {name}."
                raise ValueError(message)
            return await self.server.call_tool(name, arguments)

        if stock.name == "call_tool":
            about = "${CALL_DESCRIPTION}"
            return stock.from_function(call_tool, description=about)
        about = "${SEARCH_INTRO} "
        return stock.from_function(search_tools, description=about + self._areas())

    def _words(self, text):
        import re
        import unicodedata

        def pairs(match):
            run = match.group()
            cut = [run[at : at + 2] for at in range(max(1, len(run) - 1))]
            return " ".join(["", *cut, ""])

        text = unicodedata.normalize("NFKC", text)
        text = re.sub(r"([a-z\d])([A-Z])", r"\1 \2", text).lower()
        words = re.findall(r"[^\W_]+", re.sub(self.UNSPACED, pairs, text))
        return [word for word in words if word not in self.fillers]

    def _terms(self, text):
        import re

        ending = r"(?<=...)(ies|ing|ed|es|(?<!s)s|e|y)$"
        return [re.sub(ending, "", word) for word in self._words(text)]

    def _areas(self):
        """Name each tool's first noun, then its next."""
        verbs = self.VERBS.split()
        nouns = [[w for w in self._words(one) if w not in verbs] for one in self.moved]
        every = dict.fromkeys(w for at in range(3) for n in nouns for w in n[at:][:1])
        return ", ".join([word for word in every if word + "s" not in every][:${MOST_AREAS}])

    def _count(self, term, words):
        """Count a term. A synonym or a part of a word counts for less."""
        alike = next((group for group in self.synonyms if term in group), [])
        long = [word for word in words if word[3:] and term[3:]]
        parts = {word for word in long if term in word or term.startswith(word)}
        weights = dict.fromkeys(alike, 0.2) | dict.fromkeys(parts, 0.5) | {term: 1}
        return sum(weights.get(word, 0) for word in words)

    def _rank(self, tools, query):
        """Score by BM25. No tool scores unless more than a stray word fits one."""
        import math

        terms = list(dict.fromkeys(self._terms(query)))
        nouns = [t for t in terms if not any(t in group for group in self.synonyms)]
        names = [self._terms(tool.name) for tool in tools]
        texts = [self._terms(tool.description or "") for tool in tools]
        inputs = [self._terms(self._parameters(tool)) for tool in tools]
        usual = (1 + sum(map(len, texts))) / max(1, len(tools))
        scores, hits = [0.0] * len(tools), [0] * len(tools)
        for term in terms:
            counts = [2 * self._count(term, name) for name in names]
            for at, text in enumerate(texts):
                length = 0.25 + 0.75 * len(text) / usual
                counts[at] += self._count(term, text) / length
                counts[at] += 0.3 * min(1, self._count(term, inputs[at]))
            spread = sum(min(1, count) for count in counts)
            rarity = math.log(1 + (len(tools) - spread + 0.5) / (spread + 0.5))
            for at, count in enumerate(counts):
                scores[at] += rarity * count / (count + 1.2)
                if count and (term in nouns or not nouns):
                    # A word of a name is enough, and so is a Chinese or Korean pair.
                    in_name = any(word.startswith(term) for word in names[at])
                    hits[at] += 1 + (in_name or ord(term[0]) >= ord("\u30a0"))
        for at, name in enumerate(names):
            asked = sum(self._count(word, terms) > 0 for word in name)
            quoted = self._share_quoted(tools[at].description or "", query)
            scores[at] *= 1 + 0.3 * asked / max(1, len(name)) + 0.5 * quoted
        order = sorted(range(len(tools)), key=lambda at: -scores[at])
        fits = max(hits, default=0) > (len(nouns) > 1)
        return [tools[at] for at in order], min(5, sum(map(bool, scores))) * fits

    def _share_quoted(self, description, query):
        """Count the query's words, and pairs of words, that are there verbatim."""
        import re

        words = re.findall(r"[a-z\d]+", query.lower())
        text = " ".join(["", *re.findall(r"[a-z\d]+", description.lower()), ""])
        pairs = [" ".join(words[at : at + 2]) for at in range(len(words) - 1)]
        return sum(f" {one} " in text for one in words + pairs) / max(1, len(words))

    def _parameters(self, tool):
        import json
        import re

        text = json.dumps(tool.parameters.get("properties", {}), ensure_ascii=False)
        types = "string|number|integer|boolean|array|object"
        return re.sub(f'"(type|description)": ("({types})")?', "", text)

    def _piece(self, name, text, at):
        """Give a long definition in pieces, of which NAME#2 is the second."""
        import re

        pieces = re.findall(r'(?:[^"\\]{1,2}|["\\]){1,1800}', text)
        more = f"Search for {name}#{at + 1} to read on."
        note = more if at < len(pieces) else "This is the last piece."
        return {"name": name, "piece": "".join(pieces[at - 1 : at]), "note": note}

    def _reply(self, tools, query):
        """Give the best matches, in full while there is room, then other names."""
        import json

        def whole(tool):
            about = {"name": tool.name, "description": tool.description or ""}
            return {**about, "inputSchema": tool.parameters}

        def reply():
            both = {"tools": found, "others": others}
            return json.dumps(both, ensure_ascii=False, separators=(",", ":"))

        asked, _, number = query.strip().partition("#")
        found, others = [whole(one) for one in tools if one.name == asked], []
        if len(reply()) > self.MOST_CHARACTERS:
            text = json.dumps(found[0], ensure_ascii=False, separators=(",", ":"))
            found = [self._piece(asked, text, int(number) if number.isdecimal() else 1)]
        if found:
            return reply()
        ranked, count = self._rank(tools, query[:1000])
        note = "Search for this name to get its parameters."
        for tool in ranked[:count]:
            start = (tool.description or "")[:160]
            found.append({"name": tool.name, "description": start, "note": note})
        for at, brief in enumerate(found[:]):
            found[at] = whole(ranked[at])
            if len(reply()) > self.MOST_CHARACTERS:
                found[at] = brief
        for tool in ranked[count : 20 if count else None]:
            if len(reply()) + len(tool.name) + 3 <= self.MOST_CHARACTERS:
                others.append(tool.name)
        return reply()`;

export const CATALOG_CODE = {
  className: 'ToolCatalog',
  /** Tells the class from a namesake. Its version follows. */
  mark: '(footprint-catalog/',
  text: SOURCE,
  /** The SDK's transform, its module, and its option for the tools that stay listed. */
  base: 'BM25SearchTransform',
  from: 'fastmcp.server.transforms.search',
  listOption: 'always_visible',
  /** The server's method that takes a transform. */
  method: 'add_transform',
};
