// What a line wins or loses, in words.

/** @import {Position, Setup} from '../types.js' */
import { call } from '../api.js';
import { isCheckers } from '../board/board.js';
import { colourOf, nameOf } from '../board/pieces.js';
import { listed } from '../words.js';

/** Something that a side has lost, as one and as several, and its worth in pawns. @typedef {{side: number, one: string, many: string, value: number}} Loss */

/** @type {Record<string, number>} */
const chessValues = { P: 1, N: 3, B: 3, R: 5, Q: 9 };
const numberWords = ['', 'a', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight'];
/** A line is followed no further than this. */
const maxPlies = 8;

/** Returns what the side that did not move has lost by a move. @type {(before: Position, after: Position) => Loss[]} */
function lossesBy(before, after) {
  const side = Number(before.turn === 'white');
  return Object.entries(before.squares).flatMap(([square, letter]) => {
    const now = after.squares[square];
    if (!letter || colourOf(letter) === before.turn || now === letter) return [];
    const name = nameOf(letter);
    if (!isCheckers(before)) return [{ side, one: name, many: `${name}s`, value: chessValues[letter.toUpperCase()] }];
    return [name === 'king' ? { side, one: 'crown', many: 'crowns', value: 1 } : { side, one: 'man', many: 'men', value: 2 }];
  });
}

/** A man that is crowned or rescued makes up for a crown that was lost. @type {(before: Position, after: Position) => number} */
function crownsRegained(before, after) {
  const king = before.turn === 'white' ? 'K' : 'k';
  const kings = (/** @type {Position} */ { squares }) => Object.values(squares).filter((letter) => letter === king).length;
  return kings(after) - kings(before);
}

/** @type {(losses: Loss[], side: number) => number} */
const lostBy = (losses, side) => losses.reduce((sum, loss) => sum + (loss.side === side ? loss.value : -loss.value), 0);

/** Returns the losses that are not evenly traded. @param {Loss[]} losses */
function untraded(losses) {
  /** @type {Loss[]} */
  const left = [];
  for (const loss of losses) {
    const traded = left.findIndex((other) => other.side !== loss.side && other.value === loss.value);
    if (traded < 0) left.push(loss);
    else left.splice(traded, 1);
  }
  return left.sort((a, b) => b.value - a.value);
}

/** @param {Loss[]} losses */
function phrase(losses) {
  const kinds = [...new Set(losses.map(({ one }) => one))].map((one) => losses.filter((loss) => loss.one === one));
  return listed(kinds.map((kind) => `${numberWords[kind.length] ?? kind.length} ${kind.length > 1 ? kind[0].many : kind[0].one}`));
}

/**
 * Follows a line, and returns what a side loses by it, such as "a rook for a knight", with the plies that show that.
 * It returns undefined if the side is not left behind.
 * @param {Setup & {moves: string[]}} from
 * @param {string[]} line
 * @param {number} side
 * @param {AbortSignal} signal
 */
export async function materialLost(from, line, side, signal) {
  const plies = line.slice(0, maxPlies);
  /** @type {Position[]} */
  const positions = await Promise.all([0, ...plies.keys()].map((_, n) => call('position', { ...from, moves: [...from.moves, ...plies.slice(0, n)] }, signal)));
  /** The losses so far, after each ply. @type {Loss[][]} */
  const totals = [[]];
  for (const [i, after] of positions.slice(1).entries()) {
    const losses = [...totals[i], ...lossesBy(positions[i], after)];
    for (let n = crownsRegained(positions[i], after); n > 0; n--) {
      const regained = losses.findIndex((loss) => loss.one === 'crown' && loss.side === Number(after.turn === 'white'));
      if (regained >= 0) losses.splice(regained, 1);
    }
    totals.push(losses);
  }
  const net = totals.map((losses) => lostBy(losses, side));
  // A loss stands once the loser has had its turn to take back.
  const settled = positions.findLastIndex((position, n) => n > 0 && (Number(position.turn === 'black') !== side || plies.length < maxPlies && n === plies.length));
  if (settled < 0 || net[settled] <= 0) return undefined;
  const shown = net.findIndex((_, n) => net.slice(n, n + 2).every((value) => value === net[settled]));
  const length = shown < 0 || shown > settled ? settled : shown;
  const [lost, won] = [side, 1 - side].map((loser) => untraded(totals[length]).filter((loss) => loss.side === loser));
  return { plies: length, what: phrase(lost) + (won.length ? ` for ${phrase(won)}` : '') };
}
