// The live lines, their arrows, the evaluation bar and the tablebases' verdicts.

/** @import {App} from './app.js' */
/** @import {Board} from './board.js' */
/** @import {Analysis, Score} from './types.js' */
import { Live } from './api.js';
import { requestFor } from './app.js';
import { button, byId, field, html } from './dom.js';

const lineCount = 3;
/** A score from here up is a win that the tablebases prove. */
const tableWin = 25000;

/** @param {Score} score */
function scoreText({ cp = 0, mate }) {
  if (mate !== undefined) return `#${mate}`.replace('-', '−');
  if (Math.abs(cp) >= tableWin) return cp > 0 ? '1-0' : '0-1';
  return (cp > 0 ? '+' : cp < 0 ? '−' : '') + (Math.abs(cp) / 100).toFixed(2);
}

/** @param {Score} score */
const whiteShare = ({ cp = 0, mate }) => (mate === undefined ? 1 / (1 + Math.exp(-cp / 300)) : Number(mate > 0));

/** @type {(app: App, board: Board) => void} */
export function runAnalysis(app, board) {
  const live = new Live();
  const setBar = (/** @type {number} */ share) => byId('gauge').style.setProperty('--share', String(share));

  /** @param {Analysis} analysis */
  function show({ lines, depth, nps }) {
    if (app.stale || !lines.length) return;
    const number = Number(app.position.fen.split(' ')[5]);
    const numbered = (/** @type {string} */ san, /** @type {number} */ i) =>
      (i + app.side) % 2 === 0 ? `${number + (i + app.side) / 2}. ${san}` : i ? san : `${number}… ${san}`;
    byId('lines').replaceChildren(...lines.map((line) => {
      const score = html('b', { class: whiteShare(line.score) < 0.5 ? 'black' : 'white' }, scoreText(line.score));
      return button(() => app.acceptsMoves && app.play({ uci: line.uci[0], san: line.san[0] }), { class: 'line' }, score, html('span', {}, line.san.map(numbered).join(' ')));
    }));
    byId('depth').textContent = `depth ${depth} · ${(nps / 1e6).toFixed(1)}M nodes/s`;
    setBar(whiteShare(lines[0].score));
    if (!board.element.querySelector('.chosen')) board.point(lines.map((line) => line.uci[0]));
  }

  function restart() {
    const { position, game } = app;
    const running = game.analysing && !app.editing && field('engine-on').checked;
    byId('studying').hidden = !game.analysing || app.editing;
    byId('gauge').classList.toggle('off', !running);
    byId('gauge').classList.toggle('flipped', game.flipped);
    byId('lines').replaceChildren();
    byId('depth').textContent = '';
    byId('verdicts').replaceChildren(...position.legal.flatMap((move) => {
      if (!move.tablebase) return [];
      const { result, plies } = move.tablebase;
      const title = plies ? `${plies} plies to a capture or the end` : 'by the tablebases';
      return [button(() => app.acceptsMoves && app.play(move), { class: result, title }, `${move.san} `, html('b', {}, plies ? `${result} ${plies}` : result))];
    }));
    if (position.result !== '*') setBar({ '1-0': 1, '0-1': 0 }[position.result] ?? 0.5);
    if (running && position.legal.length) live.order({ analyse: { ...requestFor(game), multipv: lineCount } }, (news) => news.analysis && show(news.analysis));
    else live.stop();
  }

  app.watch(restart);
  field('engine-on').addEventListener('change', () => app.changed());
}
