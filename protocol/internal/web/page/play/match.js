// Playing a game: the engine's moves, hints, pausing, taking back and resigning.

/** @import {App} from '../app.js' */
/** @import {Board} from '../board/board.js' */
/** @import {Analysis, Game} from '../types.js' */
import { call } from '../api.js';
import { attempt, byId, field, notify, onClick } from '../dom.js';
import { copyOf, moverOf, requestFor } from '../games/game.js';
import { retract } from '../games/tree.js';
import { Clocks } from './clocks.js';
import { offerResigning } from './resign.js';

/** The engine never seems to move in less than this, though it is not charged for the wait. */
const minMoveMs = 350;
const hintDepth = 10;

/** Takes back moves until it is a person's turn, and sets the clocks as they were. @param {Game} game */
function takeBack(game) {
  const { record, match } = game;
  const { plies } = record.line;
  if (!match) return;
  do {
    retract(record.line);
    const side = moverOf(record, plies.length);
    if (match.clocks) match.clocks = match.clocksAtPly?.[plies.length]?.slice() ?? match.clocks.map((ms, i) => Math.max(ms - (i === side ? match.increments[i] : 0), 1000));
  } while (plies.length && match.engines[moverOf(record, plies.length)]);
  record.result = '*';
  game.cursor = [plies.length];
  delete match.ending;
  delete game.review;
}

/** @type {(app: App, board: Board) => void} */
export function runMatches(app, board) {
  let thinking = { about: '', controller: new AbortController() };

  /** @type {(result: string, ending: string) => Promise<void>} */
  async function finish(result, ending) {
    if (!app.match) return;
    app.match.ending = ending;
    app.game.record.result = result;
    app.commit();
    await app.go([app.game.record.line.plies.length]);
  }

  const clocks = new Clocks(app, () => {
    const result = app.position.timeout_result;
    attempt(() => finish(result, result === '1/2-1/2' ? 'by timeout against insufficient material' : 'on time'));
  });

  /** @param {AbortSignal} signal */
  async function moveForEngine(signal) {
    const { match, side, position } = app;
    if (!match) return;
    const clock = match.clocks ? { clock_ms: Math.max(Math.round(match.clocks[side]), 1), increment_ms: match.increments[side] } : {};
    const pause = new Promise((resolve) => setTimeout(resolve, minMoveMs));
    /** @type {Analysis} */
    const found = await call('analysis', { ...requestFor(app.game), ...clock, skill: match.skill, elo: match.elo, book: true }, signal);
    await pause;
    const move = position.legal.find(({ uci }) => uci === found.bestmove);
    if (!move || signal.aborted) return;
    if (app.stale) return void (thinking.about = '');
    clocks.thoughtMs = 0;
    clocks.charge(found.time_ms);
    if (app.match) await app.play(move);
  }

  /** Starts or stops the engine. A change that leaves its task as it was, such as a flip, does not disturb it. */
  function updateEngine() {
    if (app.stale) return;
    const { match, game } = app;
    const about = match?.engines[app.side] && !match.paused && app.atEnd && app.leads ? `${game.id} ${game.revision}` : '';
    if (about && about === thinking.about) return;
    thinking.controller.abort();
    thinking = { about, controller: new AbortController() };
    clocks.thoughtMs = 0;
    if (about) attempt(() => moveForEngine(thinking.controller.signal));
  }

  offerResigning(app, (loser) => finish(loser ? '1-0' : '0-1', 'by resignation'));
  app.addEventListener('lead', updateEngine);
  app.watch(() => {
    const people = Boolean(app.game.match?.engines.includes(false));
    for (const id of ['hint', 'take-back', 'resign']) byId(id).hidden = !people;
    byId('pause').hidden = people;
    byId('pause').textContent = app.match?.paused || app.looksBack ? 'Resume' : 'Pause';
    field('pause').disabled = field('resign').disabled = !app.match;
    field('hint').disabled = !app.acceptsMoves;
    field('take-back').disabled = !app.game.record.line.plies.length;
    updateEngine();
    clocks.tick();
  });

  onClick('hint', async () => {
    const { position } = app;
    /** @type {Analysis} */
    const { lines: [best] } = await call('analysis', { ...requestFor(app.game), depth: hintDepth }, thinking.controller.signal);
    if (!best || app.position !== position) return;
    board.point('hint', [best.uci[0]]);
    byId('advice').textContent = `Try ${best.san[0]}.`;
  });
  onClick('pause', () => {
    if (app.match) app.match.paused = !app.match.paused && !app.looksBack;
    app.commit();
    if (app.looksBack) return app.go([app.game.record.line.plies.length]);
    if (!app.stale) app.changed();
  });
  onClick('take-back', async () => {
    if (app.stale) return;
    if (app.match) {
      takeBack(app.game);
      app.commit();
      return app.go(app.game.cursor);
    }
    const copy = copyOf(app.game);
    takeBack(copy);
    await app.open(copy);
    if (app.game === copy) notify('Play goes on in a copy. The finished game is kept.');
  });
}
