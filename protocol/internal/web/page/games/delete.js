// Deleting a move. Undo reverses only that, and keeps whatever has been done since.

/** @import {App} from '../app.js' */
/** @import {Game} from '../types.js' */
import { attempt, field, notify } from '../dom.js';
import { requestFor, studyOf } from './game.js';
import { load, loadShared, removeGame } from './saved.js';
import { cut, find, locate, previous, uncut } from './tree.js';

/** @param {Game} game */
const mainMoves = (game) => game.record.line.plies.map(({ uci }) => uci).join();

/** Deletes the last move shown and all that follows it, and returns a function that undoes that in a later version of the game. @param {Game} game */
function cutAtCursor(game) {
  const { cursor, review, record: { result } } = game;
  const [shown, main] = [requestFor(game).moves, mainMoves(game)];
  const cutting = cut(game.record.line, cursor);
  game.cursor = previous(cursor);
  if (cursor.length === 1) {
    game.record.result = '*';
    delete game.review;
  }
  return (/** @type {Game} */ later) => {
    const mainSince = mainMoves(later);
    uncut(later.record.line, cutting, later.played);
    later.cursor = find(later.record.line, shown) ?? [0];
    if (mainMoves(later) === mainSince) return;
    const isAsBefore = mainMoves(later) === main;
    later.record.result = isAsBefore ? result : '*';
    later.review = isAsBefore ? review : undefined;
  };
}

/** @type {(app: App, undo: (game: Game) => void) => Promise<void>} */
async function undoOnBoard(app, undo) {
  await app.catchUp();
  undo(app.game);
  app.commit();
  await app.go(app.game.cursor);
}

/** A move of a game as played is deleted from a copy, which Undo removes unless it has been worked on. @type {(app: App, deleted: string) => Promise<void>} */
async function deleteInCopy(app, deleted) {
  const original = app.game;
  const copy = studyOf(original);
  const undo = cutAtCursor(copy);
  const { id, revision } = copy;
  await app.open(copy);
  if (app.game !== copy) return;
  notify(`${deleted} in a copy. The game as played is kept.`, {
    Undo: async () => {
      const isUntouched = () => app.game.id === original.id || (app.game.id === id && app.game.revision === revision);
      if (!isUntouched() || (loadShared(id)?.revision ?? revision) !== revision) return undoOnBoard(app, undo);
      await app.open(load(original.id) ?? original);
      if (isUntouched() && loadShared(id)?.revision === revision) removeGame(id);
    },
  });
}

/** @param {App} app */
async function deleteMove(app) {
  const { game } = app;
  const { line, played } = locate(game.record.line, game.cursor);
  const deleted = `Deleted ${line.plies[played - 1].san}${played < line.plies.length ? ' and the moves after it' : ''}`;
  if (game.played && game.cursor.length === 1) return deleteInCopy(app, deleted);
  const undo = cutAtCursor(game);
  app.commit();
  notify(`${deleted}${app.game === game ? '' : ' in a copy, because another tab changed this game too'}.`, { Undo: () => undoOnBoard(app, undo) });
  await app.go(app.game.cursor);
}

/** @param {App} app */
export function offerDeleting(app) {
  app.watch(() => (field('cut').disabled = String(app.game.cursor) === '0'));
  // The second click of a double click would delete a second move.
  field('cut').addEventListener('click', (event) => event.detail < 2 && !app.stale && attempt(() => deleteMove(app)));
}
