export const SERVER_ERRORS = {
  formatNewer: (file: string, schema: string) =>
    `${file} is in the format ${schema}, which this version can't read. Update Footprint Lens.`,
  usageDamaged: (file: string, cause: string) =>
    `${file} is damaged: ${cause}. Restore it, or delete it and run "footprint usage import".`,
};
