// Puzzles from the shipped sets. The solver has an Elo rating, and gets an unseen puzzle near it.

/** @import {Setup} from '../types.js' */
/** @import {Exercise} from './exercise.js' */
import { call } from '../api.js';
import { pliesBefore } from '../board/fen.js';
import { sideNames } from '../games/game.js';
import { markDone, progressIn } from './progress.js';
import { judge, showRefutation } from './refutation.js';

/** @typedef {{id: string, start: Setup, solution: string[], rating: number, themes: string[]}} Puzzle */

/** The next puzzle is any of this many that are nearest the solver's rating. */
const choices = 5;

/** @type {Map<string, Promise<Puzzle[]>>} */
const fetched = new Map();

/** @type {(variant: string) => Promise<Puzzle[]>} */
export function puzzlesOf(variant) {
  const puzzles = fetched.get(variant) ?? call('puzzles', { variant });
  fetched.set(variant, puzzles);
  return puzzles;
}

/** @type {(puzzles: Puzzle[], variant: string) => Puzzle} */
function pick(puzzles, variant) {
  const { done, rating } = progressIn(variant);
  const unseen = puzzles.filter(({ id }) => !done.includes(id));
  const nearest = [...(unseen.length ? unseen : puzzles)].sort((a, b) => Math.abs(a.rating - rating) - Math.abs(b.rating - rating)).slice(0, choices);
  return nearest[Math.floor(Math.random() * nearest.length)];
}

/** Returns the change of rating. It is large at first, to find the solver's level in a few puzzles. @type {(variant: string, puzzle: Puzzle, score: number) => number} */
function rate(variant, puzzle, score) {
  const { rating, attempts } = progressIn(variant);
  const expected = 1 / (1 + 10 ** ((puzzle.rating - rating) / 400));
  const change = Math.round(Math.max(200 - 15 * attempts, 40) * (score - expected));
  markDone(variant, puzzle.id, { rating: rating + change, attempts: attempts + 1 });
  return change;
}

/** @type {(exercise: Exercise, variant: string) => Promise<void>} */
export async function runPuzzles(exercise, variant) {
  const puzzles = await exercise.wait(puzzlesOf(variant));
  for (let resumed = puzzles.find(({ id }) => id === exercise.resumed.puzzle); ; resumed = undefined) {
    const puzzle = resumed ?? pick(puzzles, variant);
    exercise.mark({ puzzle: puzzle.id });
    const solver = pliesBefore(puzzle.start.fen) % 2;
    const task = `Find the winning move for ${sideNames[solver]}.`;
    await exercise.setUp(puzzle.start, [], solver);
    exercise.describe('Puzzle', `Your rating: ${progressIn(variant).rating}`, 'At each turn, only one move wins.');
    exercise.say(task);
    // A puzzle that was rated before a reload is not rated again.
    let change = resumed && progressIn(variant).done.includes(puzzle.id) ? 0 : undefined;
    await exercise.solve(puzzle.solution, task, () => (change ??= rate(variant, puzzle, 0)), async (move) => {
      exercise.say(`${move.san} is not the move.`, 'wrong');
      await showRefutation(exercise, move, await judge(exercise));
    });
    const unaided = change === undefined;
    change ??= rate(variant, puzzle, 1);
    const about = `This one is rated ${puzzle.rating}.${puzzle.themes.length ? ` Themes: ${puzzle.themes.join(', ')}.` : ''}`;
    exercise.describe('Puzzle', `Your rating: ${progressIn(variant).rating} (${change < 0 ? '−' : '+'}${Math.abs(change)})`, about);
    exercise.say(unaided ? 'Solved!' : 'That is the solution.', 'right');
    exercise.mark({});
    if ((await exercise.choice('Next puzzle', 'Analyse')) === 'Next puzzle') continue;
    const { game, learning } = exercise.app;
    return exercise.app.open({ ...game, played: true, interrupted: learning?.game.interrupted ?? learning?.game.id });
  }
}
