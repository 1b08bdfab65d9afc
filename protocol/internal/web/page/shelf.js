// The games that this browser keeps. Each tab remembers which is its own.

/** @import {Game} from './types.js' */
import { notify } from './dom.js';

const prefix = 'cubist.v1.game.';
const currentKey = 'cubist.v1.current';

/** @param {Game} game */
export function keep(game) {
  try {
    localStorage.setItem(prefix + game.id, JSON.stringify(game));
    for (const storage of [sessionStorage, localStorage]) storage.setItem(currentKey, game.id);
  } catch {
    notify('This browser has no room to keep the game. Save it as PGN, or remove some under Open.');
  }
}

/** @param {Game} game */
export const discard = (game) => localStorage.removeItem(prefix + game.id);

/** Returns the kept games, newest first. @returns {Game[]} */
export function kept() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.sort().reverse().map((key) => JSON.parse(localStorage.getItem(key) ?? ''));
  } catch {
    return [];
  }
}

export const lastOpen = () => kept().find((game) => game.id === (sessionStorage.getItem(currentKey) ?? localStorage.getItem(currentKey)));
