// Setting up a position. The server judges whether it is possible.

/** @import {App} from './app.js' */
/** @import {Board} from './board.js' */
/** @import {Diagram, Position} from './types.js' */
import { call } from './api.js';
import { newGame } from './app.js';
import { isCheckers } from './board.js';
import { button, byId, field, html, notify, onClick } from './dom.js';
import { colourOf, drawPiece, nameOf } from './pieces.js';
import { showPlayers, sideNames } from './players.js';

/** @param {Diagram} diagram */
function boardField({ files, ranks, squares, stocks }) {
  const rows = Array.from({ length: ranks }, (_, row) =>
    Array.from({ length: files }, (_, file) => squares[String.fromCharCode(97 + file) + (ranks - row)] || '.').join(''));
  return rows.join('/').replace(/\.+/g, (run) => String(run.length)) + (stocks ? `[${stocks.join('')}]` : '');
}

export class Editor {
  #brush = '';

  /**
   * @param {App} app
   * @param {Board} board
   */
  constructor(app, board) {
    this.app = app;
    this.board = board;
    app.watch(() => (byId('editor').hidden = !app.editing));
    onClick('edit', () => this.#open());
    onClick('edit-clear', () => this.#show({ squares: Object.fromEntries(Object.keys(board.diagram.squares).map((name) => [name, ''])) }));
    onClick('edit-cancel', () => app.open(app.game));
    onClick('edit-done', () => this.#finish());
  }

  /** Puts the chosen piece on a square, or takes it off. @param {string} square */
  tap(square) {
    const { squares } = this.board.diagram;
    this.#show({ squares: { ...squares, [square]: squares[square] === this.#brush ? '' : this.#brush } });
  }

  /** @param {Partial<Diagram>} change */
  #show(change) {
    this.board.show({ ...this.board.diagram, last: undefined, check: undefined, ...change }, this.app.game.flipped);
    showPlayers(this.app, this.board.diagram.stocks);
  }

  #open() {
    const { position } = this.app;
    const checkers = isCheckers(position);
    this.app.editing = true;
    this.app.changed();
    this.#show({});
    const brushes = [...position.letters, ...position.letters.toLowerCase(), ''].map((letter) => {
      const brush = button(() => {
        this.#brush = letter;
        for (const other of brushes) other.setAttribute('aria-pressed', String(other === brush));
      }, { 'data-brush': letter, 'aria-label': letter ? `${colourOf(letter)} ${nameOf(letter, checkers)}` : 'eraser' }, letter ? drawPiece(letter, checkers) : 'Erase');
      return brush;
    });
    brushes[0].click();
    byId('brushes').replaceChildren(...brushes);
    byId('edit-stocks').replaceChildren(...(position.stocks ?? []).map((stock, side) => this.#stockRow(stock, side)));
    field('edit-turn').value = position.turn[0];
    field('edit-castling').value = position.fen.split(' ')[2];
    byId('castling-row').hidden = checkers;
  }

  /** @type {(stock: string, side: number) => HTMLElement} */
  #stockRow(stock, side) {
    const letters = [...(side ? 'qrbn' : 'QRBN')];
    const inputs = letters.map((letter) => /** @type {HTMLInputElement} */ (html('input', {
      type: 'number', min: 0, max: 7, value: stock.split(letter).length - 1, 'data-stock': letter, 'aria-label': `${nameOf(letter, false)}s in ${sideNames[side]}'s stock`,
    })));
    const row = html('div', { class: 'stock-row' }, ...letters.flatMap((letter, i) => [drawPiece(letter, false), inputs[i]]));
    row.addEventListener('input', () => {
      const stocks = [...(this.board.diagram.stocks ?? [])];
      stocks[side] = letters.map((letter, i) => letter.repeat(Math.min(Math.max(Number(inputs[i].value), 0), 30))).join('');
      this.#show({ stocks });
    });
    return row;
  }

  async #finish() {
    const fen = `${boardField(this.board.diagram)} ${field('edit-turn').value} ${field('edit-castling').value.trim() || '-'} - 0 1`;
    /** @type {Position} */
    const position = await call('position', { ...this.app.position.start, fen });
    await this.app.open(newGame({ start: position.start, tags: [], result: '*', line: { plies: [] } }));
    notify((position.warnings ?? []).join('; '));
  }
}
