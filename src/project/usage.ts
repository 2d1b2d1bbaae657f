/** An error in the command line or in a file that it names, rather than in a template. */
export class UsageError extends Error {}
