// Showing on the board why a move fails, and saying in words what it loses.

/** @import {Analysis, BestLine, Move, Score} from '../types.js' */
/** @import {Exercise} from './exercise.js' */
import { numbered } from '../analyse/lines.js';
import { materialLost } from '../analyse/material.js';
import { scoreText, winsIn } from '../analyse/score.js';
import { call } from '../api.js';
import { isCheckers } from '../board/board.js';
import { requestFor, sideNames } from '../games/game.js';

const judgingDepth = 12;
/** How much is shown of a line that wins nothing at once. */
const quietPlies = 3;
/** A side with this share of the point, or more, is well ahead. */
const wellAhead = 0.65;

/** Searches the position on the board. With the score before the last move, that move gets a grade. @type {(exercise: Exercise, before?: Score) => Promise<Analysis>} */
export const judge = (exercise, before) => exercise.wait(call('analysis', { ...requestFor(exercise.app.game), depth: judgingDepth, before }, exercise.signal));

/** @type {(line: BestLine, solver: number) => string} */
function describeStanding({ expected, score }, solver) {
  const share = solver ? 1 - expected : expected;
  if (share >= wellAhead) return `${sideNames[solver]} is still ahead (${scoreText(score)}), but had a stronger move.`;
  const standing = share <= 1 - wellAhead ? `${sideNames[1 - solver]} is well ahead` : 'the game is about level';
  return `Nothing is lost at once, but ${standing} (${scoreText(score)}).`;
}

/** Returns how many plies of the best answer are worth showing, and what they cost the solver. @type {(exercise: Exercise, move: Move, line: BestLine) => Promise<[number, string]>} */
async function explain(exercise, move, line) {
  const { app, solver, signal } = exercise;
  if (winsIn(line.score, 1 - solver)) return [line.uci.length, `${sideNames[solver]} ${isCheckers(app.position) ? 'loses the game' : 'is mated'}.`];
  const request = requestFor(app.game);
  const lost = await exercise.wait(materialLost({ ...request, moves: request.moves.slice(0, -1) }, [move.uci, ...line.uci], solver, signal));
  const isAhead = (solver ? 1 - line.expected : line.expected) >= wellAhead;
  if (!lost || isAhead) return [quietPlies, describeStanding(line, solver)];
  return [Math.max(lost.plies - 1, 1), `${sideNames[solver]} loses ${lost.what} (${scoreText(line.score)}).`];
}

/** Plays out why the move on the board fails, and then takes it all back. @type {(exercise: Exercise, move: Move, judged: Analysis) => Promise<void>} */
export async function showRefutation(exercise, move, { lines: [line] }) {
  const { app } = exercise;
  const before = app.game.record.line.plies.length - 1;
  if (!line || app.position.result !== '*') {
    exercise.say(`${move.san} only draws, by ${app.position.reason}.`, 'wrong');
  } else {
    const [plies, cost] = await explain(exercise, move, line);
    const reply = numbered(line.san.slice(0, plies), app.position.fen);
    exercise.say(`${move.san} is met by ${reply}. ${cost}`, 'wrong');
    for (const uci of line.uci.slice(0, plies)) await exercise.play(uci);
    // The search's line may stop short of the mate.
    for (let next = line; next && winsIn(next.score, 1 - exercise.solver) && app.position.result === '*'; ) {
      [next] = (await judge(exercise)).lines;
      for (const uci of next?.uci ?? []) await exercise.play(uci);
    }
  }
  await exercise.choice('Try again');
  await exercise.takeBack(app.game.record.line.plies.length - before);
}
