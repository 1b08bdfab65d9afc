// The bars above and below the board, and the line that says how the game stands.

/** @import {App} from '../app.js' */
import { byId, html } from '../dom.js';
import { playerName, sideNames } from '../games/game.js';
import { drawPiece, nameOf } from './pieces.js';

/** @type {(app: App, side: number) => HTMLElement} */
export const barOf = (app, side) => byId(Boolean(side) === app.game.flipped ? 'near' : 'far');

/** @type {(letters: string, side: number) => HTMLElement} */
function drawStock(letters, side) {
  const names = [...letters].map((letter) => nameOf(letter)).join(', ');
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

/** @param {string} result */
const resultText = (result) => ({ '1-0': 'White wins', '0-1': 'Black wins' })[result] ?? 'Draw';

/** Returns how the game ended, if the board shows its end. @param {App} app */
function endingText({ position, game, atEnd }) {
  if (position.result !== '*') return `${resultText(position.result)} by ${position.reason}`;
  return atEnd && game.record.result !== '*' ? `${resultText(game.record.result)} ${game.match?.ending ?? ''}`.trim() : '';
}

/** @param {App} app */
export function showStatus(app) {
  const { position } = app;
  const ending = app.editing ? '' : endingText(app);
  const duty = position.check ? ', in check' : position.forced ? ': a jump is forced' : '';
  const waiting = app.looksBack ? 'This is an earlier position' : app.match?.paused ? 'Paused' : '';
  const text = app.editing ? 'Set up a position' : ending || waiting || `${sideNames[app.side]} to move${duty}`;
  byId('status').textContent = text;
  byId('status').classList.toggle('over', Boolean(ending));
  byId('result').textContent = app.mode === 'play' ? ending : '';
  byId('spoken').textContent = position.last ? `${sideNames[1 - app.side]} played ${position.last.san}. ${text}.` : text;
}
