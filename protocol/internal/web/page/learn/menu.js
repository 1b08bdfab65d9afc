// Learn: the list of what can be practised in the variant on the board.

/** @import {App} from '../app.js' */
/** @import {Board} from '../board/board.js' */
import { attempt, button, byId, field, html, onClick, plural } from '../dom.js';
import { drillsOf, runDrill } from './drills.js';
import { Exercise } from './exercise.js';
import { lessons, runLesson } from './lessons.js';
import { mistakesIn, runMistakes } from './mistakes.js';
import { progressIn } from './progress.js';
import { puzzlesOf, runPuzzles } from './puzzles.js';

/** @typedef {(exercise: Exercise) => Promise<void>} Script */

/** @type {(app: App, board: Board) => void} */
export function offerLearning(app, board) {
  /** @type {AbortController | undefined} */
  let running;
  /** The variant that the menu is for. */
  let listed = '';

  function stop() {
    running?.abort();
    running = undefined;
    byId('exercise').hidden = true;
  }

  function backToMenu() {
    stop();
    return app.learn();
  }

  /** @param {Script} script */
  async function run(script) {
    stop();
    const { signal } = (running = new AbortController());
    const exercise = new Exercise(app, board, signal);
    exercise.describe('', '', '');
    exercise.say('');
    byId('exercise-buttons').replaceChildren();
    byId('exercise').hidden = false;
    byId('learn-menu').hidden = true;
    await script(exercise);
    if (!signal.aborted) await backToMenu();
  }

  /** @type {(title: string, detail: string, done: boolean, script: Script) => HTMLElement} */
  const entry = (title, detail, done, script) =>
    button(() => run(script), { class: `entry${done ? ' done' : ''}`, 'data-exercise': title }, html('b', {}, title), html('small', {}, done ? `Done · ${detail}` : detail));

  async function showMenu() {
    const { position } = app;
    const { variant } = position.start;
    if (variant !== listed) byId('learn-menu').replaceChildren();
    listed = variant;
    const [puzzles, drills] = await Promise.all([puzzlesOf(variant), drillsOf(variant)]);
    if (app.position !== position) return;
    const { done, rating } = progressIn(variant);
    const lesson = lessons[variant];
    const menu = html('div', {},
      lesson ? entry('Lesson', `Every rule, in ${lesson.length} steps on the board`, done.includes('lesson'), (exercise) => runLesson(exercise, variant)) : '',
      puzzles.length ? entry('Puzzles', `${puzzles.length} that follow your level, now ${rating}`, false, (exercise) => runPuzzles(exercise, variant)) : '',
      html('h2', {}, 'Endgame drills'),
      ...drills.map((drill) =>
        entry(drill.title, drill.moves ? `Win in ${plural(drill.moves, 'move')}` : 'Against the tablebases', done.includes(drill.title), (exercise) => runDrill(exercise, variant, drill))),
    );
    // Replacing the same buttons would lose the focus, and a click that has begun on one.
    if (menu.innerHTML !== byId('learn-menu').innerHTML) byId('learn-menu').replaceChildren(...menu.childNodes);
  }

  app.watch(() => {
    if (!app.learning) stop();
    byId('learn-menu').hidden = !app.learning || Boolean(running);
    // The menu is over the user's own game, whose status would mislead.
    byId('status').hidden = !byId('learn-menu').hidden;
    if (!byId('learn-menu').hidden) attempt(showMenu);
    field('retry').disabled = !mistakesIn(app.game).length;
  });
  onClick('mode-learn', backToMenu);
  onClick('exercise-leave', backToMenu);
  onClick('retry', () => app.stale || run((exercise) => runMistakes(exercise, app.game)));
}
