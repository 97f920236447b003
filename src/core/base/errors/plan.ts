export const PLAN_ERRORS = {
  nothingToPlan: (path: string) =>
    `Nothing at ${path} is sent on every turn. Run "footprint report" to see what is.`,
  notATarget: (text: string) =>
    `"${text}" is not a target. Give a share to cut, such as 40%, or the tokens to get down to, such as 5000.`,
  stepUnknown: (name: string) =>
    `The plan has no step "${name}". Give a step's id from "footprint plan", or same, moves or drops.`,
  stepIsAdvice: (name: string) =>
    `${name} is advice, which no edit can carry out. Make that change by hand.`,
  stepTooSmall: (name: string, lines: number) =>
    `${name} is left out of the plan: it would change ${lines} lines to save under 1%. Choose another step.`,
  skillInstalled: (file: string) =>
    `The skill is in ${file} already. Ask your agent to "lower the floor by 40%".`,
  planNeedsPicker: () =>
    'This editor has no list to tick steps in. Run footprint plan in a terminal.',
  notRulePaths: (text: string) =>
    `"${text}" is not a path in this project. Give the paths that the section is for, such as src/api/**.`,
  ruleSavesNothing: (paths: string) =>
    `A rule for ${paths} would send no less on every turn, so the section stays.`,
  noDescription: () =>
    "Its description is not written out in this project's files, so there is nothing to shorten here.",
};
