// Putting the page together.

import { Editor } from './analyse/editor.js';
import { showExplorer } from './analyse/explorer.js';
import { showLines } from './analyse/lines.js';
import { offerReview } from './analyse/review.js';
import { offerThreat } from './analyse/threat.js';
import { call } from './api.js';
import { App } from './app.js';
import { animate } from './board/animate.js';
import { Board } from './board/board.js';
import { Entry } from './board/entry.js';
import { watchGestures } from './board/gestures.js';
import { showPlayers, showStatus } from './board/players.js';
import { guardDoubleClicks, keepFocus } from './controls.js';
import { attempt, byId, field, notify, onClick, setPressed } from './dom.js';
import { offerDeleting } from './games/delete.js';
import { requestFor } from './games/game.js';
import { followLinks } from './games/links.js';
import { showMoveList } from './games/movelist.js';
import { offerOpen } from './games/open.js';
import { load, loadCurrent } from './games/saved.js';
import { offerShare } from './games/share.js';
import { offerSteps } from './games/steps.js';
import { followOtherTabs } from './games/tabs.js';
import { offerLearning } from './learn/menu.js';
import { runMatches } from './play/match.js';
import { offerNewGames, playFromHere, startGame } from './play/newgame.js';

/** @param {App} app */
function runBoard(app) {
  const board = new Board(byId('board'), 'button');
  const entry = new Entry(app, board);
  const editor = new Editor(app);
  let shown = { start: '', plies: 0 };
  app.watch(() => {
    const before = board.diagram;
    const { fen: start, moves } = requestFor(app.game);
    board.show(app.editing ? editor.diagram : app.position, app.game.flipped);
    if (shown.start === start && moves.length === shown.plies + 1) animate(board, before, entry.dropped);
    shown = { start, plies: moves.length };
    entry.dropped = false;
    entry.select([]);
    board.element.dataset.fen = app.position.fen;
    byId('advice').textContent = '';
    showPlayers(app, board.diagram.stocks);
    showStatus(app);
  });
  watchGestures(board, {
    tap: (square) => (app.editing ? editor.tap(square) : entry.tap(square)),
    cross: (square) => entry.cross(square),
    drop: (square) => entry.drop(square),
    holds: (square) => entry.holds(square),
  });
  addEventListener('keydown', (event) => event.key === 'Escape' && entry.select([]));
  field('typed').addEventListener('keydown', (event) => event.key === 'Enter' && attempt(async () => {
    await app.playTyped(field('typed').value);
    field('typed').value = '';
  }));
  onClick('flip', () => {
    app.game.flipped = !app.game.flipped;
    if (!app.stale) app.changed();
  });
  return board;
}

/** An element with data-modes shows only in those modes. @param {App} app */
function offerModes(app) {
  app.watch(() => {
    for (const mode of ['play', 'analyse', 'learn']) setPressed(`mode-${mode}`, mode === (app.editing ? 'analyse' : app.mode));
    for (const element of document.querySelectorAll('[data-modes]')) element.toggleAttribute('hidden', !element.getAttribute('data-modes')?.includes(app.mode));
  });
  const current = () => app.learning?.game ?? app.game;
  onClick('mode-analyse', () => app.editing || app.open({ ...current(), analysing: true }));
  onClick('mode-play', async () => {
    const game = current().match ? current() : load(current().interrupted ?? current().original ?? '');
    if (game?.match) return app.open({ ...game, analysing: false, cursor: [game.record.line.plies.length] });
    if (app.learning) await app.open(current());
    playFromHere(app);
  });
}

/** Returns the game that was last open, unless there is none or it is refused. */
async function resume() {
  const game = loadCurrent();
  try {
    return game && { game, position: await call('position', requestFor(game)) };
  } catch (error) {
    return { problem: `The last game could not be opened. ${error instanceof Error ? error.message : ''}` };
  }
}

attempt(async () => {
  const [variants, last] = await Promise.all([call('variants'), resume()]);
  const game = last?.game ?? (await startGame({ variant: variants[0].name, fen: '' }));
  const app = new App(variants, game, last?.position ?? (await call('position', requestFor(game))));
  const board = runBoard(app);
  offerModes(app);
  runMatches(app, board);
  showLines(app, board);
  offerThreat(app, board);
  showExplorer(app);
  offerSteps(app);
  offerDeleting(app);
  offerNewGames(app);
  offerReview(app);
  const resumeLearning = offerLearning(app, board);
  offerOpen(app);
  offerShare(app);
  // Last, as it scrolls within the room that the other parts leave it.
  showMoveList(app);
  await app.open(game);
  if (last?.problem) notify(last.problem);
  if (!location.hash) attempt(resumeLearning);
  guardDoubleClicks();
  keepFocus();
  followOtherTabs(app);
  followLinks(app);
});
