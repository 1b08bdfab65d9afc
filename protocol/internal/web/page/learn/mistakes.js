// Learning from a reviewed game: each mistake is tried again, and a move that fails is shown its refutation.

/** @import {Game, Move, Score} from '../types.js' */
/** @import {Exercise} from './exercise.js' */
import { gradeNames } from '../analyse/annotate.js';
import { numbered } from '../analyse/lines.js';
import { moverOf, sideNames } from '../games/game.js';
import { judge, showRefutation } from './refutation.js';

/** Returns the plies to try again: the person's against the engine, and otherwise both sides'. @param {Game} game */
export function mistakesIn({ record, review, match }) {
  const isOwn = (/** @type {number} */ ply) => !match?.engines.includes(false) || !match.engines[moverOf(record, ply)];
  return (review?.better ?? []).flatMap((line, ply) => (line && ply < record.line.plies.length && isOwn(ply) ? [ply] : []));
}

/** Returns when the move has been bettered, or skipped. @type {(exercise: Exercise, played: Move, better: Move, best: Score) => Promise<void>} */
async function retry(exercise, played, better, best) {
  for (;;) {
    exercise.say(`Find a better move for ${sideNames[exercise.solver]}.`);
    exercise.board.point('threat', [played.uci]);
    const answer = await exercise.moveOr('Refutation', 'Solution', 'Skip');
    if (answer === 'Skip') return;
    const move = typeof answer !== 'string' ? answer : answer === 'Solution' ? better : played;
    if (typeof answer === 'string') await exercise.play(move.uci);
    exercise.say(`Checking ${move.san}…`);
    const judged = move.uci === better.uci || exercise.solverHasWon ? undefined : await judge(exercise, best);
    // The move played is refuted whatever this shorter search makes of it.
    if (judged && (judged.grade || move.uci === played.uci)) {
      await showRefutation(exercise, move, judged);
      continue;
    }
    exercise.say(move.uci === better.uci ? `${move.san} is the best move.` : `${move.san} is good too. The engine prefers ${better.san}.`, 'right');
    await exercise.choice('Next');
    return;
  }
}

/** @type {(exercise: Exercise, game: Game) => Promise<void>} */
export async function runMistakes(exercise, game) {
  const { record, review } = game;
  const mistakes = mistakesIn(game);
  for (const [i, ply] of mistakes.entries()) {
    const [better, best] = [review?.better?.[ply], review?.scores?.[ply]];
    if (!review || !better || !best || i < (exercise.resumed.step ?? 0)) continue;
    exercise.mark({ step: i });
    const played = record.line.plies[ply];
    await exercise.setUp(record.start, record.line.plies.slice(0, ply), moverOf(record, ply));
    const grade = gradeNames[review.grades[ply]].toLowerCase();
    exercise.describe('Learn from mistakes', `${i + 1} of ${mistakes.length}`, `${numbered([played.san], exercise.app.position.fen)} was ${grade[0] === 'i' ? 'an' : 'a'} ${grade}.`);
    await retry(exercise, played, better[0], best);
  }
  await exercise.app.open(game);
}
