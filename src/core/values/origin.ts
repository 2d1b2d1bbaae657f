// Where a value came from, as a set of bits. What is made from several values has the bits of them all.

export type Origin = number;

/** Written in the template. */
export const CONSTANT: Origin = 0;
/** A parameter, a row, or a function of the host's. */
export const DATA: Origin = 1;
/** A time that the library worked out or printed, whatever that started from. */
export const TIME: Origin = 2;
/** A bound of the run's window, or a time that started from one. */
export const WINDOW: Origin = 4;
/** It stands in for a value that a trial does not know. It has the right shape, and nothing may be concluded from it. */
export const SAMPLE: Origin = 8;
/** The library keeps it for later calls, so the host gets a copy. */
export const REUSED: Origin = 16;

/** A secret, or what was made from or chosen by one. Only a scope that hides secrets marks them. */
export const SECRET: Origin = 32;

/** A time that lacks its year, or text that holds one, so that it may be part of a date that is split across macros. */
export const PARTIAL_DATE: Origin = 64;

export const isTimeAlone = (origin: Origin) => (origin & (DATA | TIME)) === TIME;

/** The origin of a time whose start and amounts have this one. */
export const asTime = (origin: Origin): Origin => (origin & ~DATA) | TIME;
