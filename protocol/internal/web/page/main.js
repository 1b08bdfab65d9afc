// Putting the page together.

import { runAnalysis } from './analysis.js';
import { animate } from './animate.js';
import { call } from './api.js';
import { App, requestFor } from './app.js';
import { Board } from './board.js';
import { runContests } from './contest.js';
import { attempt, byId, field, onClick } from './dom.js';
import { Editor } from './editor.js';
import { Entry } from './entry.js';
import { offerExchange } from './exchange.js';
import { watchGestures } from './gestures.js';
import { showMoveList } from './movelist.js';
import { offerNewGames, startGame } from './newgame.js';
import { showPlayers, showStatus } from './players.js';
import { offerReview } from './review.js';
import { lastOpen } from './shelf.js';

/** @param {App} app */
function runBoard(app) {
  const board = new Board(byId('board'), 'button');
  const entry = new Entry(app, board);
  const editor = new Editor(app, board);
  let shown = { id: '', plies: 0 };
  app.watch(() => {
    const before = board.diagram;
    const plies = requestFor(app.game).moves.length;
    board.show(app.position, app.game.flipped);
    if (shown.id === app.game.id && plies === shown.plies + 1) animate(board, before, entry.dropped);
    shown = { id: app.game.id, plies };
    entry.dropped = false;
    entry.select([]);
    board.element.dataset.fen = app.position.fen;
    showPlayers(app, app.position.stocks);
    showStatus(app);
  });
  watchGestures(board, {
    tap: (square, dropped) => (app.editing ? editor.tap(square) : entry.tap(square, dropped)),
    holds: (square) => entry.holds(square),
  });
  addEventListener('keydown', (event) => event.key === 'Escape' && entry.select([]));
  field('typed').addEventListener('keydown', (event) => event.key === 'Enter' && attempt(async () => {
    await app.playTyped(field('typed').value);
    field('typed').value = '';
  }));
  onClick('flip', () => {
    app.game.flipped = !app.game.flipped;
    app.changed();
  });
  return board;
}

/** @param {App} app */
function offerModes(app) {
  app.watch(() => {
    byId('mode-play').setAttribute('aria-pressed', String(!app.game.analysing));
    byId('mode-analyse').setAttribute('aria-pressed', String(app.game.analysing));
  });
  onClick('mode-analyse', () => app.open({ ...app.game, analysing: true }));
  onClick('mode-play', () => {
    if (app.game.contest) return app.open({ ...app.game, analysing: false, cursor: [app.game.record.line.plies.length] });
    byId('new').click();
    field('from-here').checked = true;
  });
}

attempt(async () => {
  const variants = await call('variants');
  const game = lastOpen() ?? (await startGame({ variant: variants[0].name, fen: '' }));
  const app = new App(variants, game, await call('position', requestFor(game)));
  const board = runBoard(app);
  runContests(app, board);
  runAnalysis(app, board);
  showMoveList(app);
  offerModes(app);
  offerNewGames(app);
  offerReview(app);
  await app.refresh();
  offerExchange(app);
});
