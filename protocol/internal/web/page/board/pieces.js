// The pieces. Their art is in pieces.svg, which the page gets one copy of.

import { svg } from '../dom.js';

const art = await fetch(new URL('pieces.svg', import.meta.url));
document.body.append(new DOMParser().parseFromString(await art.text(), 'image/svg+xml').documentElement);

/** @type {Record<string, string>} */
const names = { P: 'pawn', N: 'knight', B: 'bishop', R: 'rook', Q: 'queen', K: 'king', M: 'man' };

/** @param {string} letter */
export const colourOf = (letter) => (letter < 'a' ? 'white' : 'black');

/** @param {string} letter */
export const nameOf = (letter) => names[letter.toUpperCase()];

/** Returns a piece on a square of 100. @type {(letter: string, isCheckers: boolean) => SVGElement} */
export function drawPiece(letter, isCheckers) {
  const classes = `piece ${colourOf(letter)} ${nameOf(letter)}${isCheckers ? ' checker' : ''}`;
  const href = `#piece-${colourOf(letter)}-${isCheckers ? 'checker-' : ''}${nameOf(letter)}`;
  return svg('svg', { viewBox: '0 0 100 100', class: classes, 'aria-hidden': 'true' }, svg('g', {}, svg('use', { href })));
}
