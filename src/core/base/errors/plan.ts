export const PLAN_ERRORS = {
  nothingToPlan: (path: string) =>
    `Nothing at ${path} is sent on every turn. "footprint report" lists what is.`,
  notATarget: (text: string) =>
    `"${text}" is no target. Give how much smaller, as 40%, or the floor to reach, as 5000.`,
  stepUnknown: (name: string) =>
    `The plan has no step "${name}". Give a step's id from "footprint plan", or same, moves or drops.`,
  stepIsAdvice: (name: string) => `${name} is advice: no edit can carry it out for you.`,
  stepTooSmall: (name: string, lines: number) =>
    `${name} is left out of the plan: it would change ${lines} lines to save under 1%.`,
  skillInstalled: (file: string) =>
    `The skill is in ${file} already. Ask your agent to "lower the floor by 40%".`,
  planNeedsPicker: () =>
    'This editor has no list to tick steps in. Run footprint plan in a terminal.',
  notRulePaths: (text: string) =>
    `"${text}" is no part of this project. Give the paths that the section is for, such as src/api/**.`,
  ruleSavesNothing: (paths: string) =>
    `A rule for ${paths} would send no less on every turn, so the section stays.`,
  noDescription: () => "It has no description that this project's own files spell out.",
};
