// Drawing a position.

/** @import {Diagram} from '../types.js' */
import { html, svg } from '../dom.js';
import { colourOf, drawPiece, nameOf } from './pieces.js';

/** Returns the squares that a move in UCI goes through. @type {(uci: string) => string[]} */
export const pathOf = (uci) => uci.match(/[a-h][1-8]/g) ?? [];

/** Returns the letter of the face that a move in UCI ends with, if it changes. @param {string} uci */
export const faceOf = (uci) => (uci.length % 2 ? uci.slice(-1) : '');

/** Only checkers leaves squares out of play. @param {Diagram} diagram */
export const isCheckers = (diagram) => Object.keys(diagram.squares).length < diagram.files * diagram.ranks;

export class Board {
  /** @type {Map<string, HTMLElement>} */
  squares = new Map();
  /** @type {Diagram} */
  diagram = { files: 0, ranks: 0, squares: {} };
  flipped = false;
  #arrows = svg('svg');
  /** A piece that is drawn away from its square. @type {{piece: Element, home: HTMLElement} | undefined} */
  #displaced;

  /**
   * @param {HTMLElement} element
   * @param {string} tag is "button" for a board that takes moves
   */
  constructor(element, tag) {
    this.element = element;
    this.tag = tag;
  }

  /** Returns a square's column and row on the screen. @param {string} name */
  place(name) {
    const [file, rank] = [name.charCodeAt(0) - 97, Number(name[1]) - 1];
    return this.flipped ? [this.diagram.files - 1 - file, rank] : [file, this.diagram.ranks - 1 - rank];
  }

  /** @type {(diagram: Diagram, flipped: boolean) => void} */
  show(diagram, flipped) {
    this.displace([]);
    const old = this.diagram;
    const reshaped = old.files !== diagram.files || old.ranks !== diagram.ranks || isCheckers(old) !== isCheckers(diagram) || flipped !== this.flipped;
    this.diagram = diagram;
    this.flipped = flipped;
    if (reshaped) this.#build();
    this.#arrows.replaceChildren();
    const checkers = isCheckers(diagram);
    for (const [name, square] of this.squares) {
      const letter = diagram.squares[name];
      if (reshaped || letter !== old.squares[name]) square.replaceChildren(...(letter ? [drawPiece(letter, checkers)] : []));
      const content = letter ? `${colourOf(letter)} ${nameOf(letter)}` : 'empty';
      square.dataset.label = `${name}, ${content}${name === diagram.check ? ', in check' : ''}`;
      square.dataset.piece = letter;
    }
    this.mark('last', pathOf(diagram.last?.uci ?? ''));
    this.mark('check', diagram.check ? [diagram.check] : []);
  }

  /** Draws the piece of a path's first square on its last, until this is called again. @param {string[]} path */
  displace(path) {
    this.#displaced?.home.prepend(this.#displaced.piece);
    const [home, landing] = [this.squares.get(path[0]), this.squares.get(path[path.length - 1])];
    const piece = path.length > 1 ? home?.firstElementChild : undefined;
    this.#displaced = home && piece ? { piece, home } : undefined;
    if (piece) landing?.prepend(piece);
  }

  /** Gives a class to some squares, and takes it from the rest. @type {(kind: string, names: string[]) => void} */
  mark(kind, names) {
    for (const [name, square] of this.squares) {
      square.classList.toggle(kind, names.includes(name));
      const state = square.matches('.target') ? ', a legal move' : square.matches('.chosen') ? ', selected' : '';
      if (this.tag === 'button') square.setAttribute('aria-label', square.dataset.label + state);
    }
  }

  /**
   * Draws moves as arrows, the first boldest, in place of the others of their kind.
   * @type {(kind: string, moves: string[]) => void}
   */
  point(kind, moves) {
    for (const old of this.#arrows.querySelectorAll(`.arrow.${kind}`)) old.remove();
    this.#arrows.append(...moves.map((uci, rank) => svg('g', { class: `arrow ${kind}${rank ? '' : ' best'}` }, ...this.#drawArrow(uci))));
  }

  /** A move that stays put is a ring, with the face that it turns to. @param {string} uci */
  #drawArrow(uci) {
    const path = pathOf(uci);
    const points = path.map((name) => this.place(name).map((n) => n + 0.5));
    const [[x0, y0], [x, y]] = points.slice(-2);
    const length = Math.hypot(x - x0, y - y0);
    if (!length) {
      const white = colourOf(this.diagram.squares[path[0]]) === 'white';
      const piece = drawPiece(white ? faceOf(uci).toUpperCase() : faceOf(uci), isCheckers(this.diagram));
      const badge = svg('g', { class: piece.classList.value, transform: `translate(${x + 0.05} ${y - 0.49}) scale(.0044)` }, ...piece.children);
      return [svg('circle', { cx: x, cy: y, r: 0.43 }), svg('rect', { x: x + 0.04, y: y - 0.5, width: 0.46, height: 0.46, rx: 0.08 }), badge];
    }
    const [dx, dy] = [(x - x0) / length, (y - y0) / length];
    const [neckX, neckY] = [x - 0.38 * dx, y - 0.38 * dy];
    return [
      svg('polyline', { points: [...points.slice(0, -1), [neckX, neckY]].join(' ') }),
      svg('polygon', { points: [[x, y], [neckX - 0.23 * dy, neckY + 0.23 * dx], [neckX + 0.23 * dy, neckY - 0.23 * dx]].join(' ') }),
    ];
  }

  #build() {
    const { files, ranks, squares } = this.diagram;
    const viewBox = `0 0 ${files} ${ranks}`;
    const under = svg('svg', { viewBox, class: 'diagonals', 'aria-hidden': 'true' });
    this.#arrows = svg('svg', { viewBox, class: 'arrows', 'aria-hidden': 'true' });
    this.squares.clear();
    for (const name of Object.keys(squares)) {
      const [column, row] = this.place(name);
      const shade = (name.charCodeAt(0) + Number(name[1])) % 2 ? 'light' : 'dark';
      const square = html(this.tag, { class: `square ${shade}`, 'data-square': name });
      if (this.tag === 'button') square.tabIndex = this.squares.size ? -1 : 0;
      square.style.gridArea = `${row + 1} / ${column + 1}`;
      this.squares.set(name, square);
      for (const other of isCheckers(this.diagram) ? Object.keys(squares) : []) {
        const [x, y] = this.place(other);
        if (x === column + 1 && Math.abs(y - row) === 1) under.append(svg('line', { x1: column + 0.5, y1: row + 0.5, x2: x + 0.5, y2: y + 0.5 }));
      }
    }
    const labels = svg('svg', { viewBox, class: 'labels', 'aria-hidden': 'true' });
    for (let file = 0; file < files; file++) {
      const letter = String.fromCharCode(97 + file);
      labels.append(svg('text', { x: this.place(`${letter}1`)[0] + 0.84, y: ranks - 0.05 }, letter));
    }
    for (let rank = 1; rank <= ranks; rank++) labels.append(svg('text', { x: 0.04, y: this.place(`a${rank}`)[1] + 0.19 }, String(rank)));
    this.element.classList.toggle('checkers', isCheckers(this.diagram));
    this.element.classList.toggle('flipped', this.flipped);
    // The page is laid out round the board that takes moves.
    const { style } = this.tag === 'button' ? document.body : this.element;
    style.setProperty('--files', String(files));
    style.setProperty('--ranks', String(ranks));
    this.element.replaceChildren(under, ...this.squares.values(), labels, this.#arrows);
  }
}
