// Setting up a position. The engine judges whether it is possible.

/** @import {App} from '../app.js' */
/** @import {Diagram, Position} from '../types.js' */
import { call } from '../api.js';
import { isCheckers } from '../board/board.js';
import { boardField } from '../board/fen.js';
import { colourOf, drawPiece, nameOf } from '../board/pieces.js';
import { button, byId, field, html, notify, onClick } from '../dom.js';
import { emptyRecord, newGame, sideNames } from '../games/game.js';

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
    onClick('edit', () => app.stale || this.#open());
    onClick('edit-clear', () => {
      for (const box of castlingBoxes()) box.checked = false;
      this.#change({ squares: Object.fromEntries(Object.keys(this.diagram.squares).map((name) => [name, ''])) });
    });
    onClick('edit-cancel', () => app.open(app.game));
    onClick('edit-done', () => this.#finish());
    field('edit-turn').addEventListener('input', () => this.#change({}));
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
    this.app.changed();
  }

  #open() {
    const { position } = this.app;
    const { files, ranks, squares, stocks } = position;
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
    const [, turn, castling, enPassant] = position.fen.split(' ');
    field('edit-turn').value = turn;
    for (const box of castlingBoxes()) {
      const right = [...castling].find((letter) => wingOf(letter, position) === box.dataset.castling);
      box.checked = Boolean(right);
      box.value = right ?? box.dataset.castling ?? '';
    }
    byId('edit-rights').hidden = checkers;
    this.app.editing = true;
    this.#change({ files, ranks, squares, stocks }, enPassant);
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

  async #finish() {
    const castling = castlingBoxes().filter((box) => box.checked).map((box) => box.value).join('') || '-';
    const fen = `${boardField(this.diagram)} ${field('edit-turn').value} ${castling} ${field('edit-en-passant').value} 0 1`;
    /** @type {Position} */
    const position = await call('position', { ...this.app.position.start, fen });
    await this.app.open({ ...newGame(emptyRecord(position.start)), flipped: this.app.game.flipped });
    notify((position.warnings ?? []).join('; '));
  }
}
