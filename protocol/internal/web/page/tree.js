// Moving about in a game's variations.

/** @import {Cursor, Line, Move} from './types.js' */

/**
 * Returns the line that a cursor is in, how much of it is played, and every move from the start.
 * @param {Line} main
 * @param {Cursor} cursor
 */
export function locate(main, cursor) {
  let line = main;
  const plies = [];
  for (let i = 0; i + 1 < cursor.length; i += 2) {
    plies.push(...line.plies.slice(0, cursor[i]));
    line = line.plies[cursor[i]].variations?.[cursor[i + 1]] ?? line;
  }
  const played = cursor[cursor.length - 1];
  return { line, played, moves: [...plies, ...line.plies.slice(0, played)].map((ply) => ply.uci) };
}

/** @type {(cursor: Cursor, played: number) => Cursor} */
export const at = (cursor, played) => (played === 0 && cursor.length > 1 ? cursor.slice(0, -2) : [...cursor.slice(0, -1), played]);

/** Moves some plies along the current line. @type {(main: Line, cursor: Cursor, plies: number) => Cursor} */
export function step(main, cursor, plies) {
  const { line, played } = locate(main, cursor);
  return at(cursor, Math.min(Math.max(played + plies, 0), line.plies.length));
}

/** Changes to the next or the previous alternative to the last move. @type {(main: Line, cursor: Cursor, by: number) => Cursor} */
export function sibling(main, cursor, by) {
  const opensVariation = cursor.length > 1 && cursor[cursor.length - 1] === 1;
  const before = step(main, cursor, -1);
  const { line, played } = locate(main, before);
  const count = 1 + (line.plies[played]?.variations?.length ?? 0);
  if (cursor[cursor.length - 1] === 0) return cursor;
  const choice = ((opensVariation ? cursor[cursor.length - 2] + 1 : 0) + by + count) % count;
  return choice === 0 ? at(before, played + 1) : [...before, choice - 1, 1];
}

/** Plays a move, as a new variation if another is there. @type {(main: Line, cursor: Cursor, move: Move) => Cursor} */
export function add(main, cursor, { uci, san }) {
  const { line, played } = locate(main, cursor);
  const next = (line.plies[played] ??= { uci, san });
  if (next.uci === uci) return at(cursor, played + 1);
  const variations = (next.variations ??= []);
  const known = variations.findIndex((variation) => variation.plies[0].uci === uci);
  return [...cursor, known >= 0 ? known : variations.push({ plies: [{ uci, san }] }) - 1, 1];
}

/** Removes the last move played and all that follows it in its line. @type {(main: Line, cursor: Cursor) => Cursor} */
export function cut(main, cursor) {
  const { line, played } = locate(main, cursor);
  const before = step(main, cursor, -1);
  if (played === 1 && cursor.length > 1) {
    locate(main, before).line.plies[cursor[cursor.length - 3]].variations?.splice(cursor[cursor.length - 2], 1);
  } else if (played > 0) {
    line.plies.length = played - 1;
  }
  return before;
}
