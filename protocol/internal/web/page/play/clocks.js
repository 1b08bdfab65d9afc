// The clocks. A person is charged for time with the game in view, and the engine for the time that it reports.

/** @import {App} from '../app.js' */
import { call, isWaiting } from '../api.js';
import { barOf } from '../board/players.js';
import { attempt } from '../dom.js';

const tickMs = 100;
/** A longer gap between ticks means that the page was frozen, as by sleep or the browser's Back button. */
const maxTickMs = 1000;
const saveMs = 1000;
/** While the engine thinks it is asked this often whether it is there, and its clock waits on a late answer. */
const pingMs = 400;

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.max(ms, 0) / 1000;
  if (seconds < 10) return seconds.toFixed(1);
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return (hours ? [hours, ...rest] : rest).map((n, i) => String(n).padStart(i ? 2 : 1, '0')).join(':');
}

export class Clocks {
  #ticked = performance.now();
  #saved = 0;
  #pinged = 0;
  #pinging = false;
  /** How long the engine seems to have thought. It is shown, and never charged. */
  thoughtMs = 0;

  /**
   * @param {App} app
   * @param {() => void} onFlag
   */
  constructor(app, onFlag) {
    this.app = app;
    this.onFlag = onFlag;
    setInterval(() => this.tick(), tickMs);
    document.addEventListener('visibilitychange', () => (this.#ticked = performance.now()));
    app.addEventListener('move', () => this.#press());
  }

  /** The clocks, if one is running. They start when both sides have moved. */
  get #running() {
    const { match, game, atEnd, stale, leads } = this.app;
    return match && !match.paused && atEnd && !stale && leads && game.record.line.plies.length > 1 ? match.clocks : undefined;
  }

  /** Takes time from the side to move. @param {number} ms */
  charge(ms) {
    const clocks = this.#running;
    if (clocks && (clocks[this.app.side] -= ms) <= 0) this.onFlag();
  }

  tick() {
    const { app } = this;
    const now = performance.now();
    const elapsed = document.hidden || now - this.#ticked > maxTickMs ? 0 : now - this.#ticked;
    this.#ticked = now;
    if (this.#running && app.match?.engines[app.side]) {
      if (this.#engineAnswers(now)) this.thoughtMs += elapsed;
    } else if (this.#running && elapsed) {
      this.charge(elapsed);
      if (now - this.#saved > saveMs) {
        this.#saved = now;
        app.remember();
      }
    }
    const clocks = app.game.match?.clocks;
    for (const side of [0, 1]) {
      const text = clocks ? clockText(clocks[side] - (side === app.side ? this.thoughtMs : 0)) : '';
      const clock = barOf(app, side).querySelector('.clock');
      if (clock && clock.textContent !== text) clock.textContent = text;
    }
  }

  /** @param {number} now */
  #engineAnswers(now) {
    if (isWaiting()) return false;
    if (now - this.#pinged < pingMs) return true;
    if (this.#pinging) return false;
    [this.#pinged, this.#pinging] = [now, true];
    attempt(() => call('variants').finally(() => (this.#pinging = false)));
    return true;
  }

  #press() {
    this.tick();
    const { match, game, side } = this.app;
    if (!match?.clocks) return;
    (match.clocksAtPly ??= [])[game.record.line.plies.length] = match.clocks.map(Math.round);
    if (this.#running) match.clocks[side] += match.increments[side];
  }
}
