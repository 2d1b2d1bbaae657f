// An origin is a set of bit flags that says where a value came from. A derived value has the flags of all its inputs.

export type Origin = number;

/** Written in the template. */
export const CONSTANT: Origin = 0;
/** From a parameter, a row, or a function of the calling application. */
export const DATA: Origin = 1;
/** A time that the library calculated or printed, even if it started from a parameter. */
export const TIME: Origin = 2;
/** The start or end of the run's window, or a time calculated from either. */
export const WINDOW: Origin = 4;
/**
 * A placeholder for a value that a dry run does not know. It has the right format, but no decision may depend on it.
 */
export const SAMPLE: Origin = 8;
/** A value that the library keeps for later calls, so the calling application must get a copy. */
export const REUSED: Origin = 16;

/** A secret, or a value derived from or selected by a secret. It is set only in a scope that hides secrets. */
export const SECRET: Origin = 32;

/** A date without its year, such as `$<dd>`, or text that contains one. It may be part of a split date. */
export const PARTIAL_DATE: Origin = 64;

/** The value of a parameter that is defined as a date, so that its digits are known not to be a quantity. */
export const DEFINED_DATE: Origin = 128;
/** The value of a parameter that is defined as text, so that `3.10` is known not to be the number 3.1. */
export const DEFINED_TEXT: Origin = 1024;
/** The default of a defined parameter, used because no value was given. */
export const DEFAULTED: Origin = 2048;

/** Returns true for a time that the library printed, with no parameter text joined to it. */
export const isTimeAlone = (origin: Origin) => (origin & (DATA | TIME)) === TIME;

/** Returns the origin of a calculated time, given the origin of its start and amounts. */
export const asTime = (origin: Origin): Origin => (origin & ~DATA) | TIME;
