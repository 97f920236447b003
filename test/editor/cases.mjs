// The little that the editor suite needs of a test framework, in and out of the extension host.
import { setTimeout as pause } from 'node:timers/promises';

// Generous on purpose: these only stop a hang.
const WAIT_MS = 60_000;
const CASE_MS = 300_000;

/** Runs `check` until it stops throwing, and gives its result. */
export async function eventually(check, waitMs = WAIT_MS) {
  const deadline = Date.now() + waitMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(100);
    }
  }
}

/** A hang becomes an error. */
export async function withinLimit(promise, limitMs = CASE_MS) {
  let timer;
  const limit = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Not done after ${limitMs / 1000} s.`)), limitMs);
  });
  return Promise.race([promise, limit]).finally(() => clearTimeout(timer));
}

/** `cases` maps titles to functions, and `around` gives each what it needs. */
export async function runCases(cases, filter, report, around = (body) => body()) {
  for (const [title, body] of Object.entries(cases)) {
    if (!title.includes(filter)) continue;
    try {
      await withinLimit(around(body, title));
      report({ title });
    } catch (error) {
      report({ title, error: error?.stack ?? String(error) });
    }
  }
}

/** The first whole number in a text, such as 4507 in "Floor 4,507 / 5,000". */
export function firstNumber(text) {
  const digits = /\d[\d,]*/.exec(text)?.[0];
  if (!digits) throw new Error(`No number in "${text}".`);
  return Number(digits.replaceAll(',', ''));
}
