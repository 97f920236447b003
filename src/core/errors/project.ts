export const PROJECT_ERRORS = {
  /** The reason is a sentence that ends in what to do instead. */
  cannotEdit: (what: string, reason: string) => `${what} was left as it is: ${reason}`,
};
