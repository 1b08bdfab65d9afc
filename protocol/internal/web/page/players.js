// The bars above and below the board, and the line that says how the game stands.

/** @import {App} from './app.js' */
import { byId, html } from './dom.js';
import { drawPiece, nameOf } from './pieces.js';

export const sideNames = ['White', 'Black'];

/** @type {(tags: string[][], side: number) => string} */
export const playerName = (tags, side) => tags.find(([name, value]) => name === sideNames[side] && value !== '?')?.[1] ?? sideNames[side];

/** @type {(app: App, side: number) => HTMLElement} */
export const barOf = (app, side) => byId(Boolean(side) === app.game.flipped ? 'near' : 'far');

/** @type {(letters: string, side: number) => HTMLElement} */
function drawStock(letters, side) {
  const names = [...letters].map((letter) => nameOf(letter, false)).join(', ');
  const kinds = [...new Set(letters)].map((letter) => {
    const count = letters.split(letter).length - 1;
    return html('span', { class: 'stocked' }, drawPiece(letter, false), ...(count > 1 ? [html('b', {}, String(count))] : []));
  });
  const label = `${sideNames[side]}'s stock: ${names || 'empty'}`;
  return html('span', { class: 'stock', role: 'img', 'aria-label': label }, html('small', {}, letters ? 'Stock' : 'Stock empty'), ...kinds);
}

/** @type {(app: App, stocks?: string[]) => void} */
export function showPlayers(app, stocks) {
  for (const side of [0, 1]) {
    const bar = barOf(app, side);
    bar.classList.toggle('to-move', side === app.side && app.position.result === '*');
    bar.replaceChildren(
      html('i', { class: side ? 'black' : 'white' }),
      html('span', { class: 'name' }, playerName(app.game.record.tags, side)),
      stocks ? drawStock(stocks[side], side) : '',
      html('span', { class: 'clock', role: 'timer' }),
    );
  }
}

/** @param {App} app */
export function showStatus(app) {
  const { position, game } = app;
  const verdict = (/** @type {string} */ result) => ({ '1-0': 'White wins', '0-1': 'Black wins' })[result] ?? 'Draw';
  let text = `${sideNames[app.side]} to move${position.check ? ', in check' : ''}`;
  if (position.result !== '*') text = `${verdict(position.result)} by ${position.reason}`;
  else if (app.atEnd && game.record.result !== '*') text = `${verdict(game.record.result)} ${game.contest?.ending ?? ''}`;
  byId('status').textContent = text;
  byId('spoken').textContent = position.last ? `${sideNames[1 - app.side]} played ${position.last.san}. ${text}.` : text;
}
