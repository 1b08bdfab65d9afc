// Telling whether one version of a game comes from another. Two tabs can each make a revision of the same number,
// so every change also has an id.

/** @import {Game} from '../types.js' */
import { newId } from './game.js';

const keptChanges = 32;

/** @param {Game} game */
export const nextRevision = ({ revision, changes = [] }) => ({ revision: revision + 1, changes: [...changes, newId()].slice(-keptChanges), updated: Date.now() });

/** Reports whether a version is another, or was made from it. One that is further ahead than its ids reach is taken to be. @type {(game: Game, older: Game) => boolean} */
export function descendsFrom(game, older) {
  const ahead = game.revision - older.revision;
  const [ids, lastId] = [game.changes ?? [], older.changes?.at(-1)];
  return ahead >= 0 && (lastId === undefined || ahead >= ids.length || ids.includes(lastId));
}
