// What a lesson, a puzzle or a drill has to work with: the board, on a game that is never saved, and a panel.
//
// Each is written as plain steps. When the user leaves, the step being waited for throws an AbortError.

/** @import {App} from '../app.js' */
/** @import {Board} from '../board/board.js' */
/** @import {Move, Setup} from '../types.js' */
/** @import {Place} from './progress.js' */
import { button, byId } from '../dom.js';
import { emptyRecord, newGame } from '../games/game.js';
import { savePlace } from './progress.js';

/** How long a move stays on the board before it is answered or taken back. */
const pauseMs = 650;

/** Each button has a place of its own kind, so that one that costs something never appears where another has just been clicked. @param {string} label */
function slotOf(label) {
  if (label === 'Skip') return { holder: 'exercise-skip', kind: 'link' };
  const kind = { 'Show me': 'first', Refutation: 'first', Solution: 'second', Analyse: 'second' }[label];
  return { holder: 'exercise-buttons', kind: kind ?? 'primary' };
}

export const clearButtons = () => ['exercise-buttons', 'exercise-skip'].forEach((id) => byId(id).replaceChildren());

export class Exercise {
  /**
   * @param {App} app
   * @param {Board} board
   * @param {AbortSignal} signal
   * @param {Place} resumed says which exercise this is, and where in it to start
   */
  constructor(app, board, signal, resumed) {
    this.resumed = resumed;
    this.app = app;
    this.board = board;
    this.signal = signal;
    this.solver = 0;
  }

  /** Notes where a reload is to go on from. @param {Omit<Place, 'title'>} place */
  mark(place) {
    savePlace({ title: this.resumed.title, ...place });
  }

  /** Waits for work, and goes on only if the user has not left. @type {<T>(work: Promise<T>) => Promise<T>} */
  async wait(work) {
    const result = await work;
    this.signal.throwIfAborted();
    return result;
  }

  pause() {
    return this.wait(new Promise((resolve) => setTimeout(resolve, matchMedia('(prefers-reduced-motion: reduce)').matches ? pauseMs / 4 : pauseMs)));
  }

  /** Shows the position after some moves, from the side of the one who is to solve it. @type {(start: Setup, moves: Move[], solver: number) => Promise<void>} */
  setUp(start, moves, solver) {
    this.solver = solver;
    const record = { ...emptyRecord(start, [[solver ? 'Black' : 'White', 'You']]), line: { plies: moves.map(({ uci, san }) => ({ uci, san })) } };
    return this.wait(this.app.learn({ ...newGame(record), flipped: solver === 1 }));
  }

  /** @type {(title: string, progress: string, text: string) => void} */
  describe(title, progress, text) {
    byId('exercise-title').textContent = title;
    byId('exercise-progress').textContent = progress;
    byId('exercise-text').textContent = text;
  }

  /** @type {(text: string, tone?: 'right' | 'wrong') => void} */
  say(text, tone) {
    byId('feedback').textContent = text;
    byId('feedback').className = tone ?? '';
  }

  get solverHasWon() {
    return this.app.position.result === (this.solver ? '0-1' : '1-0');
  }

  /** Waits for a move on the board, or for one of some buttons, whose label it returns. @type {(takesMove: boolean, labels: string[]) => Promise<Move | string>} */
  async #ask(takesMove, labels) {
    const { app } = this;
    const answered = new AbortController();
    const { learning } = app;
    if (learning) learning.awaitsMove = takesMove;
    /** @type {Move | string} */
    const answer = await this.wait(new Promise((resolve) => {
      for (const label of labels) {
        const { holder, kind } = slotOf(label);
        byId(holder).append(button(() => app.stale || resolve(label), { 'data-answer': label, class: kind }, label));
      }
      app.addEventListener('answer', () => resolve(app.position.last ?? ''), { signal: answered.signal });
      this.signal.addEventListener('abort', () => resolve(''), { signal: answered.signal });
    })).finally(() => answered.abort());
    if (learning) learning.awaitsMove = false;
    clearButtons();
    return answer;
  }

  /** @param {string[]} labels */
  moveOr(...labels) {
    return this.#ask(true, labels);
  }

  /** @param {string[]} labels */
  choice(...labels) {
    return this.#ask(false, labels);
  }

  /** Plays a move for either side, after a pause. @param {string} uci */
  async play(uci) {
    await this.pause();
    const move = this.app.position.legal.find((legal) => legal.uci === uci);
    if (!move) throw new Error(`${uci} is not a legal move here.`);
    await this.wait(this.app.play(move));
  }

  /** @param {number} plies */
  takeBack(plies) {
    const { record } = this.app.game;
    record.line.plies.length -= plies;
    record.result = '*';
    return this.wait(this.app.go([record.line.plies.length]));
  }

  /**
   * Has the user find every other move of a line. Each may list alternatives, as in "e1d1 e1f1", and a win on the spot always counts.
   * A wrong move is only taken back, unless there is a way to refute it.
   * @type {(line: string[], task: string, onSlip?: () => void, refute?: (move: Move) => Promise<void>) => Promise<void>}
   */
  async solve(line, task, onSlip, refute) {
    for (let i = 0; i < line.length && !this.solverHasWon; ) {
      const accepted = line[i].split(' ');
      const answer = await this.moveOr('Show me');
      if (typeof answer === 'string') {
        onSlip?.();
        this.board.point('hint', accepted.slice(0, 1));
      } else if (accepted.includes(answer.uci) || this.solverHasWon) {
        if (line[i + 1] && !this.solverHasWon) {
          this.say(`${answer.san} is right. ${task}`, 'right');
          await this.play(line[i + 1]);
        }
        i += 2;
      } else if (refute) {
        onSlip?.();
        await refute(answer);
        this.say(task);
      } else {
        onSlip?.();
        this.say(`${answer.san} is not the move. ${task}`, 'wrong');
        await this.pause();
        await this.takeBack(1);
      }
    }
  }
}
