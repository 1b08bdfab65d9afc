// The opening explorer, over the books that Cubist ships.

/** @import {App} from '../app.js' */
import { call } from '../api.js';
import { attempt, button, byId, field, html } from '../dom.js';
import { requestFor } from '../games/game.js';
import { scoreText } from './score.js';

/** Results and the score are for the move's player. @typedef {{uci: string, san: string, weight: number, games: number, wins: number, draws: number, losses: number, cp?: number}} BookMove */

/** A part of the bar with less than this percentage has no room for its number. */
const minLabelled = 22;

/** @type {(move: BookMove, side: number) => HTMLElement} */
function drawResults({ wins, draws, losses }, side) {
  const total = wins + draws + losses;
  const shares = (side ? [losses, draws, wins] : [wins, draws, losses]).map((count) => Math.round((100 * count) / total));
  if (!total) return html('span');
  const parts = shares.map((share) => {
    const part = html('span', {}, share >= minLabelled ? `${share}%` : '');
    part.style.flexGrow = String(share);
    return part;
  });
  return html('span', { class: 'results', role: 'img', 'aria-label': `White wins ${shares[0]}%, draws ${shares[1]}%, Black wins ${shares[2]}%` }, ...parts);
}

/** Shows how often Cubist picks a move, for a book that was made by search and not from games. @type {(move: BookMove, all: BookMove[]) => HTMLElement[]} */
function drawWeight({ weight }, all) {
  const share = weight / (all.reduce((sum, move) => sum + move.weight, 0) || 1);
  const bar = html('span', { class: 'weight' });
  bar.style.width = `${100 * share}%`;
  return [html('small', {}, `${Math.round(100 * share)}%`), bar];
}

/** @param {BookMove[]} moves */
const hasGames = (moves) => moves.some((move) => move.games);

/** @param {App} app */
export function showExplorer(app) {
  /** @type {(move: BookMove, all: BookMove[]) => HTMLElement} */
  const drawMove = (move, all) => button(() => app.acceptsMoves && app.play(move), { class: 'book-move' },
    html('b', {}, move.san),
    html('span', {}, move.cp === undefined ? '' : scoreText({ cp: app.side ? -move.cp : move.cp })),
    ...(hasGames(all) ? [html('small', {}, move.games.toLocaleString()), drawResults(move, app.side)] : drawWeight(move, all)));

  async function update() {
    const { position } = app;
    byId('explorer').hidden = app.mode !== 'analyse' || !field('explorer-on').checked;
    byId('explorer').replaceChildren();
    if (byId('explorer').hidden) return;
    /** @type {{shipped: boolean, moves: BookMove[]}} */
    const { shipped, moves } = await call('book', requestFor(app.game));
    if (app.position !== position) return;
    const columns = ['Move', 'Score', ...(hasGames(moves) ? ['Games', 'White · draw · Black'] : ['Played'])];
    const heading = html('p', { class: 'book-move', 'aria-hidden': 'true' }, ...columns.map((text) => html('small', {}, text)));
    const empty = html('small', {}, shipped ? 'This position is not in the book.' : 'Cubist has no book for these rules.');
    byId('explorer').replaceChildren(...(moves.length ? [heading, ...moves.map((move) => drawMove(move, moves))] : [empty]));
  }

  app.watch(() => attempt(update));
  field('explorer-on').addEventListener('change', () => attempt(async () => {
    await update();
    byId('explorer').scrollIntoView({ block: 'nearest' });
  }));
}
