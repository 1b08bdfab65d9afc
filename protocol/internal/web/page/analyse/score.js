// Scores, which are always for White.

/** @import {Score} from '../types.js' */

/** Reports whether the tablebases prove a win for either side. @param {Score} score */
export const isTableWin = ({ table }) => table === 'win' || table === 'loss';

/** Returns the moves in which a side wins by force, or 0. @type {(score: Score, side: number) => number} */
export const winsIn = ({ mate = 0 }, side) => Math.max(side ? -mate : mate, 0);

const results = { win: '1-0', draw: '½-½', loss: '0-1' };

/** @param {Score} score */
export function scoreText({ cp = 0, mate, table, plies }) {
  if (mate !== undefined) return `#${mate}`.replace('-', '−');
  if (table) return plies ? `${results[table]} (${plies})` : results[table];
  return (cp > 0 ? '+' : cp < 0 ? '−' : '') + (Math.abs(cp) / 100).toFixed(2);
}
