// Setting up a position. The engine judges whether it is possible.

/** @import {App} from '../app.js' */
/** @import {Diagram, Position} from '../types.js' */
import { call } from '../api.js';
import { isCheckers } from '../board/board.js';
import { boardField } from '../board/fen.js';
import { colourOf, drawPiece, nameOf } from '../board/pieces.js';
import { button, byId, field, html, notify, onClick } from '../dom.js';
import { emptyRecord, newGame, sideNames } from '../games/game.js';
import * as storage from '../storage.js';
import { sentence } from '../words.js';

/** A position that is being set up, with the fields of its FEN that the diagram lacks. @typedef {{diagram: Diagram, turn: string, castling: string, enPassant: string}} Draft */

/** A set-up is kept for the tab until it is done or cancelled, and comes back with its game. @param {App} app */
const draftKey = (app) => `setup.${app.game.id}`;

/** @param {App} app */
export const forgetSetUp = (app) => storage.removeForTab(draftKey(app));

const castlingBoxes = () => [...document.querySelectorAll('[data-castling]')].map((box) => /** @type {HTMLInputElement} */ (box));

/** Returns K, Q, k or q for a castling right, which in Chess960 may be written as its rook's file. @type {(right: string, diagram: Diagram) => string} */
function wingOf(right, { squares }) {
  if (!/[a-h]/i.test(right)) return right;
  const [king, queen] = colourOf(right) === 'white' ? 'KQ' : 'kq';
  const kingSquare = Object.keys(squares).find((name) => squares[name] === king) ?? '';
  return right.toLowerCase() > kingSquare[0] ? king : queen;
}

export class Editor {
  #brush = '';
  /** The position being set up. @type {Diagram} */
  diagram = { files: 0, ranks: 0, squares: {} };

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    onClick('edit', () => {
      const { files, ranks, squares, stocks, fen } = app.position;
      const [, turn, castling, enPassant] = fen.split(' ');
      if (!app.stale) this.#open({ diagram: { files, ranks, squares, stocks }, turn, castling, enPassant });
    });
    app.watch(() => queueMicrotask(() => {
      const draft = app.mode === 'analyse' && !app.stale && storage.parseForTab(draftKey(app));
      if (draft) this.#open(draft);
    }));
    onClick('edit-clear', () => {
      for (const box of castlingBoxes()) box.checked = false;
      this.#change({ squares: Object.fromEntries(Object.keys(this.diagram.squares).map((name) => [name, ''])) });
    });
    onClick('edit-cancel', () => (forgetSetUp(app), app.open(app.game)));
    onClick('edit-done', () => this.#finish());
    for (const id of ['edit-turn', 'edit-rights']) byId(id).addEventListener('input', () => this.#change({}));
  }

  /** Puts the chosen piece on a square, or takes it off. @param {string} square */
  tap(square) {
    const { squares } = this.diagram;
    this.#change({ squares: { ...squares, [square]: squares[square] === this.#brush ? '' : this.#brush } });
  }

  /** @param {Partial<Diagram>} change */
  #change(change, enPassant = field('edit-en-passant').value) {
    this.diagram = { ...this.diagram, ...change };
    const [pawn, pawnRank, passedRank] = field('edit-turn').value === 'w' ? 'p56' : 'P43';
    const passed = [...'abcdefgh'].filter((file) => this.diagram.squares[file + pawnRank] === pawn).map((file) => file + passedRank);
    field('edit-en-passant').replaceChildren(html('option', { value: '-' }, 'None'), ...passed.map((name) => html('option', {}, name)));
    field('edit-en-passant').value = passed.includes(enPassant) ? enPassant : '-';
    storage.writeForTab(draftKey(this.app), JSON.stringify(this.#draft()));
    this.app.changed();
  }

  /** @returns {Draft} */
  #draft() {
    const castling = castlingBoxes().filter((box) => box.checked).map((box) => box.value).join('') || '-';
    return { diagram: this.diagram, turn: field('edit-turn').value, castling, enPassant: field('edit-en-passant').value };
  }

  /** @param {Draft} draft */
  #open({ diagram, turn, castling, enPassant }) {
    const { position } = this.app;
    const { stocks } = diagram;
    const checkers = isCheckers(position);
    const brushes = [...position.letters, ...position.letters.toLowerCase(), ''].map((letter) => {
      const brush = button(() => {
        this.#brush = letter;
        for (const other of brushes) other.setAttribute('aria-pressed', String(other === brush));
      }, { 'data-brush': letter, 'aria-label': letter ? `${colourOf(letter)} ${nameOf(letter)}` : 'Erase' }, letter ? drawPiece(letter, checkers) : 'Erase');
      return brush;
    });
    brushes[0].click();
    byId('brushes').replaceChildren(...brushes);
    byId('edit-stocks').replaceChildren(...(stocks ?? []).map((stock, side) => this.#stockRow(stock, side)));
    field('edit-turn').value = turn;
    for (const box of castlingBoxes()) {
      const right = [...castling].find((letter) => wingOf(letter, diagram) === box.dataset.castling);
      box.checked = Boolean(right);
      box.value = right ?? box.dataset.castling ?? '';
    }
    byId('edit-rights').hidden = checkers;
    this.app.editing = () => this.#position();
    this.#change(diagram, enPassant);
  }

  /** @type {(stock: string, side: number) => HTMLElement} */
  #stockRow(stock, side) {
    const letters = [...(side ? 'qrbn' : 'QRBN')];
    const inputs = letters.map((letter) => /** @type {HTMLInputElement} */ (html('input', {
      type: 'number', min: 0, max: 7, value: stock.split(letter).length - 1, 'data-stock': letter, 'aria-label': `${nameOf(letter)}s in ${sideNames[side]}'s stock`,
    })));
    const row = html('div', { class: 'stock-row' }, ...letters.flatMap((letter, i) => [drawPiece(letter, false), inputs[i]]));
    row.addEventListener('input', () => {
      const stocks = [...(this.diagram.stocks ?? [])];
      stocks[side] = letters.map((letter, i) => letter.repeat(Math.min(Math.max(Number(inputs[i].value), 0), 30))).join('');
      this.#change({ stocks });
    });
    return row;
  }

  /** Fails if the position is not possible. @returns {Promise<Position>} */
  #position() {
    const { diagram, turn, castling, enPassant } = this.#draft();
    return call('position', { ...this.app.position.start, fen: `${boardField(diagram)} ${turn} ${castling} ${enPassant} 0 1` });
  }

  async #finish() {
    const position = await this.#position();
    forgetSetUp(this.app);
    await this.app.open({ ...newGame(emptyRecord(position.start)), flipped: this.app.game.flipped });
    notify((position.warnings ?? []).map(sentence).join(' '));
  }
}
