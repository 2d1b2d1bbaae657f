export * from './brand.js';
export * from './code-frame.js';
export * from './fault.js';
export * from './limits.js';
export * from './macro-error.js';
export * from './option-hints.js';
export * from './wording.js';
