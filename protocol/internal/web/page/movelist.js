// The moves with their variations, and the ways to move among them.

/** @import {App} from './app.js' */
/** @import {Cursor, Line} from './types.js' */
import { attempt, button, byId, html, onClick } from './dom.js';
import { at, cut, sibling, step } from './tree.js';

const glyphs = ['', '!', '?', '!!', '??', '!?', '?!'];
const glyphClasses = ['', '', 'mistake', '', 'blunder', '', 'inaccuracy'];

/** Returns comments without the commands that programs leave in them. @param {string[]} [comments] */
function drawComments(comments = []) {
  const text = comments.join(' ').replace(/\[%[^\]]*\]/g, '').trim();
  return text ? [html('span', { class: 'comment' }, text)] : [];
}

/** @param {App} app */
export function showMoveList(app) {
  const main = () => app.game.record.line;

  /** @type {(line: Line, cursor: Cursor, firstPly: number, parent: HTMLElement) => HTMLElement} */
  function drawLine(line, cursor, firstPly, parent) {
    parent.append(...drawComments(line.comments));
    line.plies.forEach((ply, i) => {
      const [count, here] = [firstPly + i, at(cursor, i + 1)];
      const number = `${Math.floor(count / 2) + 1}${count % 2 ? '…' : '.'}`;
      const glyph = ply.glyphs?.find((n) => n < glyphs.length) ?? 0;
      const current = String(here) === String(app.game.cursor);
      const attributes = { class: `move ${glyphClasses[glyph]}`, tabindex: current ? 0 : -1, 'aria-current': String(current), 'aria-label': `${number} ${ply.san}${glyphs[glyph]}` };
      const numbered = count % 2 === 0 || !parent.lastElementChild?.matches('.move');
      parent.append(button(() => app.go(here), attributes, numbered ? html('small', {}, number) : '', ply.san + glyphs[glyph]), ...drawComments(ply.comments));
      ply.variations?.forEach((variation, v) => parent.append(drawLine(variation, [...cursor.slice(0, -1), i, v, 0], count, html('div', { class: 'variation' }))));
    });
    return parent;
  }

  app.watch(() => {
    const list = byId('moves');
    const fields = app.game.record.start.fen.split(' ');
    list.replaceChildren(drawLine(main(), [0], 2 * (Number(fields[5]) - 1) + Number(fields[1] === 'b'), html('div')));
    const current = list.querySelector('[aria-current=true]');
    if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  });

  /** @type {Record<string, () => Cursor>} */
  const places = {
    Home: () => [0],
    ArrowLeft: () => step(main(), app.game.cursor, -1),
    ArrowRight: () => step(main(), app.game.cursor, 1),
    End: () => [main().plies.length],
    ArrowUp: () => sibling(main(), app.game.cursor, -1),
    ArrowDown: () => sibling(main(), app.game.cursor, 1),
  };
  for (const [id, key] of Object.entries({ first: 'Home', back: 'ArrowLeft', forward: 'ArrowRight', last: 'End' })) onClick(id, () => app.go(places[key]()));
  addEventListener('keydown', (event) => {
    const typing = event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
    if (!places[event.key] || typing || app.editing || event.altKey) return;
    event.preventDefault();
    attempt(() => app.go(places[event.key]()));
  });
  onClick('cut', () => {
    if (app.game.cursor.length === 1 && app.game.cursor[0] > 0) {
      app.game.record.result = '*';
      delete app.game.review;
    }
    return app.go(cut(main(), app.game.cursor));
  });
}
