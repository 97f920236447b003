export const PLAN_ERRORS = {
  nothingToPlan: (path: string) =>
    `Nothing at ${path} is sent on every turn. "footprint report" lists what is.`,
  notATarget: (text: string) =>
    `"${text}" is no target. Give how much smaller, as 40%, or the floor to reach, as 5000.`,
  stepUnknown: (name: string) =>
    `The plan has no step "${name}". Give a step's id from "footprint plan", or same, moves or drops.`,
  stepIsAdvice: (name: string) => `${name} is advice: no edit can carry it out for you.`,
};
