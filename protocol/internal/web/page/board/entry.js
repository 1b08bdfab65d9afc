// Building a move from taps. The squares tapped so far narrow the legal moves until one is left.

/** @import {App} from '../app.js' */
/** @import {Board} from './board.js' */
/** @import {Move} from '../types.js' */
import { faceOf, isCheckers, pathOf } from './board.js';
import { attempt, button, byId, html } from '../dom.js';
import { drawPiece, nameOf } from './pieces.js';

export class Entry {
  /** @type {string[]} */
  #path = [];
  /** Set if the last move was dragged to its end. */
  dropped = false;

  /**
   * @param {App} app
   * @param {Board} board
   */
  constructor(app, board) {
    this.app = app;
    this.board = board;
  }

  /** @param {string} square */
  holds(square) {
    return this.#path.length === 1 && this.#path[0] === square;
  }

  /** Returns the legal moves, each once for every path that it can be entered by. @returns {(Move & {move: Move})[]} */
  #ways() {
    return this.app.position.legal.flatMap((move) => (move.paths ?? [move.uci]).map((uci) => ({ ...move, uci, move })));
  }

  /** @param {string[]} path */
  #movesAlong(path) {
    return this.app.acceptsMoves ? this.#ways().filter((move) => move.uci.startsWith(path.join(''))) : [];
  }

  /** @type {(square: string, dropped: boolean) => void} */
  tap(square, dropped) {
    const path = this.#path;
    const here = path[path.length - 1];
    const ending = this.#movesAlong(path).filter((move) => pathOf(move.uci).length === path.length);
    if (square === here) {
      if (ending.length === 1) this.#play(ending[0].move, true);
      else this.select([]);
    } else if (path.length && this.#movesAlong([...path, square]).length) {
      const moves = this.#movesAlong([...path, square]);
      if (moves.length === 1 && pathOf(moves[0].uci).length === path.length + 1) this.#play(moves[0].move, dropped || path.length > 1);
      else this.select([...path, square]);
    } else {
      this.select(this.#movesAlong([square]).length ? [square] : []);
    }
  }

  /** @type {(move: Move, dropped: boolean) => void} */
  #play(move, dropped) {
    this.dropped = dropped;
    this.select([]);
    attempt(() => this.app.play(move));
  }

  /** Shows a path as entered so far, with where it can go next and the ways that it can end here. @param {string[]} path */
  select(path) {
    this.#path = path;
    const moves = path.length ? this.#movesAlong(path) : [];
    const here = path[path.length - 1];
    const next = (/** @type {Move} */ move) => pathOf(move.uci)[path.length] ?? here;
    this.board.mark('target', moves.map(next).filter((square) => square !== here));
    this.board.mark('chosen', path);
    const mustJump = this.app.position.forced && !this.app.position.check && !path.length;
    this.board.mark('forced', mustJump ? this.#movesAlong([]).map((move) => pathOf(move.uci)[0]) : []);
    this.board.point('entered', path.length > 1 ? [path.join('')] : []);

    const checkers = isCheckers(this.app.position);
    const ends = moves.filter((move) => next(move) === here).sort((a, b) => 'qrbn'.indexOf(faceOf(a.uci)) - 'qrbn'.indexOf(faceOf(b.uci)));
    const choices = ends.map((move) => {
      const face = this.app.side ? faceOf(move.uci) : faceOf(move.uci).toUpperCase();
      const label = !face ? `Stop on ${here}` : checkers ? 'Crown' : nameOf(face);
      return button(() => this.#play(move.move, path.length > 1), { 'data-move': move.uci }, ...(face ? [drawPiece(face, checkers)] : []), html('span', {}, label));
    });
    const prompt = checkers ? (path.length > 1 ? 'Jump on, or' : '') : path.length > 1 ? 'Promote to' : 'Rotate to';
    byId('choices').replaceChildren(...(choices.length ? [html('span', {}, prompt), ...choices] : []));
  }
}
