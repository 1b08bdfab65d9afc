// What the learner has done. It is read afresh each time, so that tabs add to each other's.

import * as storage from '../storage.js';

/** @typedef {{done: string[], rating: number, attempts: number}} Progress */

const firstRating = 900;

/** @type {(variant: string) => Progress} */
export function progressIn(variant) {
  const { done, rating, attempts } = storage.read(`progress.${variant}`) ?? {};
  return { done: Array.isArray(done) ? done : [], rating: Number.isFinite(rating) ? rating : firstRating, attempts: Number(attempts) || 0 };
}

/** Notes a lesson, a drill or a puzzle as done. @type {(variant: string, name: string, change?: Partial<Progress>) => void} */
export function markDone(variant, name, change) {
  const progress = progressIn(variant);
  storage.write(`progress.${variant}`, { ...progress, ...change, done: [...new Set([...progress.done, name])] });
}

/** Where in Learn this tab is. An empty title is the menu. @typedef {{title: string, step?: number, puzzle?: string}} Place */

/** @param {Place} place */
export const savePlace = (place) => storage.writeForTab('learning', JSON.stringify(place));

/** @returns {Place | undefined} */
export const loadPlace = () => storage.parseForTab('learning');

export const forgetPlace = () => storage.removeForTab('learning');
