// The lessons: one rule at a time, each with something to do on the board.

/** @import {Exercise} from './exercise.js' */
import { markDone } from './progress.js';

/**
 * The learner is White. The line is as Exercise.solve takes it, and follows the opening, if Black moves first.
 * @typedef {{title: string, fen: string, text: string, task: string, opening?: string, line: string[], outcome: string}} Step
 */

/** @type {Record<string, Step[]>} */
export const lessons = {
  cubic: [
    {
      title: 'The stock', fen: '4k3/8/8/3r4/8/2N5/4P3/K7[] w', line: ['c3d5'],
      text: 'Cubic Chess is chess with three changes. The first: a knight, bishop, rook or queen that you capture goes into your stock. A pawn does not.',
      task: 'Take the rook.', outcome: 'The rook is now in your stock, beside your name.',
    },
    {
      title: 'Rotation', fen: '4k3/8/8/3N4/8/8/4P3/K7[R] w', line: ['e2e2r'],
      text: 'In place of a move, you may turn any of your pawns into a piece from your stock. It stays on its square.',
      task: 'Pick the pawn, and then the rook under the board.', outcome: 'The pawn is a rook from now on, and it gives check. Your stock is empty again.',
    },
    {
      title: 'Both sides rotate', fen: '6k1/5ppp/8/3p4/8/8/2P2PPP/3R2K1[q] b', opening: 'd5d5q', line: ['d1d5'],
      text: "Watch the other stock too: any enemy pawn can become what is in it. A rotated piece is captured with the face that it shows.",
      task: 'Black has just made a queen. Take it.', outcome: 'You stock a queen, not a pawn. Rotate where the new piece is safe.',
    },
    {
      title: 'Never out of check', fen: '4r1k1/8/8/8/8/8/3P1P2/4K3[Q] w', line: ['e1d1 e1f1'],
      text: 'A rotation moves nothing, so it never answers a check. While you keep giving check, your opponent cannot use their stock.',
      task: 'You have a queen in stock, but must first get out of check.', outcome: 'Safe. Next turn either pawn could become the queen.',
    },
    {
      title: 'No promotion', fen: '6k1/P4ppp/8/8/8/8/8/K7[R] w', line: ['a7a8', 'h7h6', 'a8a8r'],
      text: 'A pawn that reaches the last rank stays a pawn. It cannot move, but it can still rotate.',
      task: 'Push the pawn, and then rotate it.', outcome: 'With an empty stock, that pawn would have been stuck for good.',
    },
    {
      title: 'Your turn', fen: '6rk/5Ppp/8/8/8/8/8/K7[QRBN] w', line: ['f7f7n'],
      text: 'A rotation may give mate, and the biggest piece is not always the best face.',
      task: 'Mate in one.', outcome: 'Mate by rotation. You now know every rule of Cubic Chess.',
    },
  ],
  rubiks: [
    {
      title: 'Kings', fen: 'k7/8/8/3K4/8 w', line: ['d2e3 d2c3 d2c1 d2e1'],
      text: 'Every piece has two sides, king and man, and all start as kings. A king steps along any diagonal, forward or back.',
      task: 'Move your king.', outcome: 'That is a step, and it is a whole turn.',
    },
    {
      title: 'Jumping a king', fen: 'k7/8/2k5/1K6/8 w', line: ['b2d4'],
      text: 'A king may jump a piece next to it, onto the empty square beyond. It never has to, unless you choose forced jumps.',
      task: 'Jump the black king.', outcome: 'A jumped enemy king stays on the board, but flips to a man.',
    },
    {
      title: 'Jumping a man', fen: 'k7/8/4m3/3K4/8 w', line: ['d2f4'],
      text: 'A jumped enemy man leaves the board. So it takes two jumps to remove a king.',
      task: 'Jump the man.', outcome: 'Gone. A side with no pieces, or no legal turn, loses.',
    },
    {
      title: 'Chains', fen: 'k7/3m4/8/1k6/K7 w', line: ['a1c3e5'],
      text: 'After a jump you may jump on, or stop. No piece is jumped twice in a turn.',
      task: 'Jump both pieces: pick your king, and then each landing square.', outcome: 'One flipped, and one taken.',
    },
    {
      title: 'Men, and crowning', fen: 'k7/8/8/1M6/8 w', line: ['b2c1 b2a1', 'a5b4', 'c1c1k a1a1k'],
      text: 'A man never jumps, and steps only towards its own home row, as its arrow shows. Once there, it can spend a turn to be crowned.',
      task: 'Step home. Then pick the man, and Crown.', outcome: 'A king again, at the cost of two turns.',
    },
    {
      title: 'Rescue', fen: 'k7/8/8/3M4/2K5 w', line: ['c1e3'],
      text: 'There is a quicker way: jump your own man, and it flips to a king. You cannot jump your own king.',
      task: 'Rescue your man.', outcome: 'Two kings, in one turn.',
    },
    {
      title: 'Draws', fen: '2k1k3/8/8/8/6K1 b', opening: 'e5f4', line: ['g1h2', 'f4e5', 'h2g1', 'e5f4', 'g1h2', 'f4e5', 'h2g1'],
      text: 'The game is drawn when a position comes for the third time, or when each side has had fifty turns with no piece leaving the board.',
      task: 'You are a king behind. Go to and fro between g1 and h2.', outcome: 'The same position for the third time: a draw.',
    },
    {
      title: 'Your turn', fen: '8/3m1m2/8/1M6/K7 w', line: ['a1c3e5g3'],
      text: "A chain may mix your own men with your opponent's pieces.",
      task: 'Win in one turn.', outcome: "A rescue and two captures. You now know every rule. The game is solved: Cubist has proved that, with best play, it is a draw.",
    },
  ],
};

/** @type {(exercise: Exercise, variant: string) => Promise<void>} */
export async function runLesson(exercise, variant) {
  const steps = lessons[variant];
  for (const [i, step] of steps.entries()) {
    if (i < (exercise.resumed.step ?? 0)) continue;
    exercise.mark({ step: i });
    await exercise.setUp({ variant, fen: step.fen }, [], 0);
    exercise.describe(step.title, `${i + 1} of ${steps.length}`, step.text);
    exercise.say('');
    if (step.opening) await exercise.play(step.opening);
    exercise.say(step.task);
    await exercise.solve(step.line, step.task);
    exercise.say(step.outcome, 'right');
    if (i === steps.length - 1) markDone(variant, 'lesson');
    await exercise.choice(i === steps.length - 1 ? 'Finish' : 'Next');
  }
}
