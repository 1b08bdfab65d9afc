// Stepping through a game by button and key.

/** @import {App} from '../app.js' */
/** @import {Cursor} from '../types.js' */
import { attempt, byId, onClick } from '../dom.js';
import { previous, sibling, successors } from './tree.js';

/** @param {App} app */
export function offerSteps(app) {
  const main = () => app.game.record.line;
  /** @type {Record<string, () => Cursor | undefined>} */
  const places = {
    Home: () => [0],
    ArrowLeft: () => previous(app.game.cursor),
    ArrowRight: () => successors(main(), app.game.cursor)[0],
    End: () => [main().plies.length],
    ArrowUp: () => sibling(main(), app.game.cursor, -1),
    ArrowDown: () => sibling(main(), app.game.cursor, 1),
  };

  /** Play keeps to the main line. @param {string} key */
  function step(key) {
    const cursor = places[key]();
    return cursor && (app.mode === 'analyse' || cursor.length === 1) && String(cursor) !== String(app.game.cursor) && app.go(cursor);
  }

  for (const [id, key] of Object.entries({ first: 'Home', back: 'ArrowLeft', forward: 'ArrowRight', last: 'End' })) onClick(id, () => step(key));
  addEventListener('keydown', (event) => {
    const typing = event.target instanceof Element && event.target.closest('input:not([type=checkbox]), textarea, select, dialog');
    if (!places[event.key] || typing || app.editing || app.learning || event.altKey) return;
    event.preventDefault();
    attempt(() => step(event.key));
  });

  app.watch(() => (byId('to-game').hidden = !app.looksBack));
  onClick('to-game', () => step('End'));
}
