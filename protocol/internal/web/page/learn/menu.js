// Learn: the list of what can be practised in the variant on the board.

/** @import {App} from '../app.js' */
/** @import {Board} from '../board/board.js' */
/** @import {Place} from './progress.js' */
import { attempt, button, byId, field, html, onClick, plural } from '../dom.js';
import { drills, drillsOf, runDrill } from './drills.js';
import { clearButtons, Exercise } from './exercise.js';
import { lessons, runLesson } from './lessons.js';
import { mistakesIn, runMistakes } from './mistakes.js';
import { forgetPlace, loadPlace, progressIn, savePlace } from './progress.js';
import { puzzlesOf, runPuzzles } from './puzzles.js';

const mistakesTitle = 'Learn from mistakes';

/** Returns the steps of the exercise with a title. @type {(app: App, title: string) => ((exercise: Exercise) => Promise<void>) | undefined} */
function scriptOf(app, title) {
  const { game } = app.learning ?? app;
  const { variant } = game.record.start;
  const drill = drills[variant]?.find((other) => other.title === title);
  if (drill) return (exercise) => runDrill(exercise, variant, drill);
  if (title === 'Lesson') return (exercise) => runLesson(exercise, variant);
  if (title === 'Puzzles') return (exercise) => runPuzzles(exercise, variant);
  return title === mistakesTitle ? (exercise) => runMistakes(exercise, game) : undefined;
}

/** Returns a function that goes back to where in Learn this tab was before a reload. @type {(app: App, board: Board) => () => Promise<void>} */
export function offerLearning(app, board) {
  const beforeReload = loadPlace();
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
    savePlace({ title: '' });
    return app.learn();
  }

  /** @param {Place} place */
  async function run(place) {
    const script = scriptOf(app, place.title);
    if (!script) return backToMenu();
    stop();
    savePlace(place);
    const { signal } = (running = new AbortController());
    const exercise = new Exercise(app, board, signal, place);
    exercise.describe('', '', '');
    exercise.say('');
    clearButtons();
    byId('exercise').hidden = false;
    byId('learn-menu').hidden = true;
    await script(exercise);
    if (!signal.aborted) await backToMenu();
  }

  /** @type {(title: string, detail: string, done: boolean) => HTMLElement} */
  const entry = (title, detail, done) =>
    button(() => run({ title }), { class: `entry${done ? ' done' : ''}`, 'data-exercise': title }, html('b', {}, title), html('small', {}, done ? `Done · ${detail}` : detail));

  async function showMenu() {
    const { position } = app;
    const { variant } = position.start;
    if (variant !== listed) byId('learn-menu').replaceChildren();
    listed = variant;
    const [puzzles, playable] = await Promise.all([puzzlesOf(variant), drillsOf(variant)]);
    if (app.position !== position) return;
    const { done, rating } = progressIn(variant);
    const lesson = lessons[variant];
    const menu = html('div', {},
      lesson ? entry('Lesson', `Every rule, in ${lesson.length} steps on the board`, done.includes('lesson')) : '',
      puzzles.length ? entry('Puzzles', `${puzzles.length} that follow your level, now ${rating}`, false) : '',
      html('h2', {}, 'Endgame drills'),
      ...playable.map((drill) => entry(drill.title, drill.moves ? `Win in ${plural(drill.moves, 'move')}` : 'Against the tablebases', done.includes(drill.title))),
    );
    // Replacing the same buttons would lose the focus, and a click that has begun on one.
    if (menu.innerHTML !== byId('learn-menu').innerHTML) byId('learn-menu').replaceChildren(...menu.childNodes);
  }

  app.watch(() => {
    if (!app.learning) stop();
    if (!app.learning) forgetPlace();
    else if (!running) savePlace({ title: '' });
    byId('learn-menu').hidden = !app.learning || Boolean(running);
    // The menu is over the user's own game, whose status would mislead.
    byId('status').hidden = !byId('learn-menu').hidden;
    if (!byId('learn-menu').hidden) attempt(showMenu);
    field('retry').disabled = !mistakesIn(app.game).length;
  });
  onClick('mode-learn', backToMenu);
  onClick('exercise-leave', backToMenu);
  onClick('retry', () => app.stale || run({ title: mistakesTitle }));
  return async () => {
    if (!beforeReload) return;
    await app.learn();
    await run(beforeReload);
  };
}
