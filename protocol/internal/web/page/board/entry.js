// Building a move from taps and drags. The squares given so far narrow the legal moves until one is left.

/** @import {App} from '../app.js' */
/** @import {Board} from './board.js' */
/** @import {Move} from '../types.js' */
import { faceOf, isCheckers, pathOf } from './board.js';
import { attempt, button, byId, html } from '../dom.js';
import { drawPiece, nameOf } from './pieces.js';

export class Entry {
  /** @type {string[]} */
  #path = [];
  /** The path with the landing squares that the drag under way has crossed, if any. @type {string[]} */
  #stroke = [];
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

  /** Reports whether a square has the piece in hand, which in a chain is where it has landed. @param {string} square */
  holds(square) {
    return this.#path.at(-1) === square && (this.#path.length === 1 || isCheckers(this.app.position));
  }

  /** Returns the legal moves, each once for every path that it can be entered by. @returns {(Move & {move: Move})[]} */
  #ways() {
    return this.app.position.legal.flatMap((move) => (move.paths ?? [move.uci]).map((uci) => ({ ...move, uci, move })));
  }

  /** @param {string[]} path */
  #movesAlong(path) {
    return this.app.acceptsMoves ? this.#ways().filter((move) => move.uci.startsWith(path.join(''))) : [];
  }

  /**
   * Returns a path that goes on to a square: by one leg or else, in a chain, by the only way there.
   * @type {(path: string[], square: string) => string[] | undefined}
   */
  #extended(path, square) {
    if (!path.length || square === path.at(-1)) return undefined;
    if (this.#movesAlong([...path, square]).length) return [...path, square];
    const chains = this.#movesAlong(path).filter((move) => pathOf(move.uci).length > path.length + 1 && pathOf(move.uci).at(-1) === square);
    return new Set(chains.map(({ move }) => move)).size === 1 ? pathOf(chains[0].uci) : undefined;
  }

  /** Plays the move that a path leaves, or else waits for more. @type {(path: string[], dropped: boolean) => void} */
  #follow(path, dropped) {
    const moves = this.#movesAlong(path);
    if (moves.length === 1 && pathOf(moves[0].uci).length === path.length) this.#play(moves[0].move, dropped || this.#path.length > 1);
    else this.select(path);
  }

  /** A chain is never ended early by a tap on its king, which may be half of a double click or the start of a drag. @param {string} square */
  tap(square) {
    const path = this.#extended(this.#path, square);
    if (path) this.#follow(path, false);
    else if (square !== this.#path.at(-1)) this.select(this.#movesAlong([square]).length ? [square] : []);
    else if (this.#path.length === 1 || !isCheckers(this.app.position)) this.select([]);
  }

  /** Notes a landing square that a king is dragged across. @param {string} square */
  cross(square) {
    const stroke = this.#stroke.length ? this.#stroke : this.#path;
    const isLanding = this.#movesAlong([...stroke, square]).some((move) => move.san.includes('x'));
    if (!isCheckers(this.app.position) || !isLanding) return;
    this.#stroke = [...stroke, square];
    this.board.point('entered', [this.#stroke.join('')]);
  }

  /** Ends a drag, which may be off the board. A landing square that was crossed counts only if it is on the way. @param {string} [square] */
  drop(square = '') {
    const [held, stroke] = [this.#path, this.#stroke];
    const path = stroke.at(-1) === square ? stroke : (this.#extended(stroke, square) ?? this.#extended(held, square));
    const castling = this.#castlingOnto(square);
    if (path) this.#follow(path, true);
    else if (castling) this.#play(castling, false);
    else this.select(held.length > 1 || square === held[0] ? held : []);
  }

  /** Returns the castling that is meant by dropping the king on a rook. @param {string} square */
  #castlingOnto(square) {
    const [from] = this.#path;
    const wing = { h: 'O-O', a: 'O-O-O' }[square[0]];
    if (this.app.position.start.chess960 || square[1] !== from?.[1]) return undefined;
    return this.#movesAlong([from]).find(({ san }) => san.replace(/[+#]/, '') === wing)?.move;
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
    this.#stroke = [];
    this.board.displace(isCheckers(this.app.position) ? path : []);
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
