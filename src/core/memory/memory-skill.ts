/** The skill that `hook install` writes. A test keeps the copy under skills/ equal to it. */
export const MEMORY_SKILL = `---
name: project-memory
description: Saves and finds project facts and hand-off artifacts. Use after a lasting decision, or when a result is too long to return.
metadata:
  format: footprint-skill/1
---

# Project memory

Facts live in \`.foundry/memory/facts/\`, one a file. A session starts with only their index.

\`\`\`sh
footprint memory search WORDS
footprint memory add "TITLE" --type TYPE --tags a,b --body "WHY"
footprint blackboard write WAVE AGENT --file result.json
footprint blackboard read WAVE               # summaries
footprint blackboard read WAVE AGENT --full  # all of one
\`\`\`

- Save what the code can't tell a later session. TYPE is decision, constraint, convention, risk,
  domain, metric or glossary. The title states the fact in at most 80 characters; the body gives the
  reason in at most 900.
- Never edit or delete a fact. Add one with the same title, or with \`--supersedes ID\`.
- An artifact is a JSON object with a short \`summary\`, or an array of them. After writing one, reply
  with its path, the summary and any question that blocks you.

Where \`footprint\` is not installed, work on the files. Copy the newest fact to the next number and
change its \`id\`, its other fields and its body. Write artifacts to
\`.foundry/blackboard/WAVE/AGENT.json\`.
`;
