import { badOption } from '../../errors/index.js';
import type { Scope } from '../../run/scope.js';
import type { Loop } from '../../run/types.js';
import { memberOf } from '../access.js';
import { type Members, property } from './define.js';

function loopOf(scope: Scope): Loop {
  const loop = scope.input('loop');
  if (loop) return loop;
  const hint = 'Render with the options that forEachRow yields, or add loop: { dataArray, offset }.';
  throw badOption('Loop is used outside a For Each.', hint);
}

export const LOOP: Members = {
  dataArray: property((scope) => loopOf(scope).dataArray),
  current: property((scope) => memberOf(loopOf(scope).dataArray, loopOf(scope).offset)),
  offset: property((scope) => loopOf(scope).offset),
};
