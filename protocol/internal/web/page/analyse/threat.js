// What the other side would play if it could move again.

/** @import {App} from '../app.js' */
/** @import {Board} from '../board/board.js' */
/** @import {Analysis, Setup} from '../types.js' */
import { call } from '../api.js';
import { attempt, byId, onClick, setPressed } from '../dom.js';
import { requestFor, sideNames } from '../games/game.js';
import { materialLost } from './material.js';
import { winsIn } from './score.js';

const threatDepth = 8;
const nullMove = '0000';

/** Material that is won counts as a threat only if passing also costs this many centipawns. Otherwise it is bait, or is lost anyway. */
const minCost = 50;

/**
 * Returns a move by which the other side would win the game or some material, if a side passed.
 * @type {(request: Setup & {moves: string[]}, side: number, signal: AbortSignal) => Promise<{uci: string, text: string} | undefined>}
 */
async function findThreat(request, side, signal) {
  const passed = { ...request, moves: [...request.moves, nullMove] };
  /** @type {Analysis[]} */
  const [{ lines: [best] }, { lines: [now] }] = await Promise.all([passed, request].map((from) => call('analysis', { ...from, depth: threatDepth }, signal)));
  if (!best) return undefined;
  const [uci, san, moves] = [best.uci[0], best.san[0], winsIn(best.score, 1 - side)];
  if (moves) return { uci, text: moves > 1 ? `${san}, and wins in ${moves}` : san };
  const cost = now.score.cp === undefined || best.score.cp === undefined ? Infinity : (side ? -1 : 1) * (now.score.cp - best.score.cp);
  const lost = cost >= minCost ? await materialLost(passed, best.uci, side, signal) : undefined;
  if (lost) return { uci, text: `${san}, which wins ${lost.what}` };
  return san.includes('=') ? { uci, text: san } : undefined;
}

/** @type {(app: App, board: Board) => void} */
export function offerThreat(app, board) {
  let on = false;
  let searching = new AbortController();

  /** @param {AbortSignal} signal */
  async function show(signal) {
    const { position, side } = app;
    if (position.forced) {
      byId('threat-text').textContent = `${sideNames[side]} must first ${position.check ? 'answer the check' : 'jump'}.`;
      return;
    }
    const threat = await findThreat(requestFor(app.game), side, signal);
    if (signal.aborted || app.stale) return;
    byId('threat-text').classList.toggle('none', !threat);
    board.point('threat', threat ? [threat.uci] : []);
    byId('threat-text').textContent = `${sideNames[1 - side]} ${threat ? `threatens ${threat.text}` : 'has no threat'}.`;
  }

  function update() {
    searching.abort();
    searching = new AbortController();
    setPressed('threat', on);
    board.point('threat', []);
    byId('threat-text').textContent = byId('threat-text').className = '';
    if (on && app.acceptsMoves && !app.learning && app.position.result === '*') attempt(() => show(searching.signal));
  }

  app.watch(update);
  onClick('threat', () => {
    on = !on;
    update();
  });
}
